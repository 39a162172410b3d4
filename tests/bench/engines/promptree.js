import { createPrompts } from "../../../pkg/index.js";

export function load(tree, options) {
  const prompts = createPrompts(tree, options);
  return {
    render: (name) => (inputs) => prompts.render(name, inputs),
    renderSystem: (name) => (inputs) => prompts.renderSystem(name, inputs),
    renderMessages: (name) => (inputs) => prompts.renderMessages(name, inputs),
    renderInstance: () => (instance) => prompts.render(instance),
  };
}
