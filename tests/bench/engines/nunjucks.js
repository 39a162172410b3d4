import nunjucks from "nunjucks";

export function load(sources) {
  const loader = { getSource: (path) => ({ src: sources[path], path }) };
  const environment = new nunjucks.Environment(loader, { autoescape: false });
  return {
    render(name) {
      const template = environment.getTemplate(name, true);
      return (inputs) => template.render(inputs);
    },
  };
}
