import { Template } from "@huggingface/jinja";

export function load(sources) {
  return {
    render(name) {
      const template = new Template(sources[name]);
      return (inputs) => template.render(inputs);
    },
  };
}
