import { Dotprompt } from "dotprompt";
import { helpers } from "./handlebars-helpers.js";

export function load(sources) {
  const dotprompt = new Dotprompt({ helpers, partials: sources });
  return {
    async render(name) {
      const prompt = await dotprompt.compile(sources[name]);
      return async (input) => (await prompt({ input })).messages[0].content[0].text;
    },
    async renderMessages(name) {
      const prompt = await dotprompt.compile(sources[name]);
      return (input) => prompt({ input, messages: input.turns });
    },
  };
}
