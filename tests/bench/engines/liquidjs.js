import { Liquid } from "liquidjs";

export function load(templates) {
  // Without the cache, a partial is parsed again at every render.
  const liquid = new Liquid({ templates, cache: true });
  return {
    render(name) {
      const template = liquid.parse(templates[name]);
      return (inputs) => liquid.renderSync(template, inputs);
    },
  };
}
