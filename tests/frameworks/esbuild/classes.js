import { createPrompts } from "promptree";

const prompts = createPrompts({
  "summarize.jinja": "Summarize {{ title }}",
  "translate.jinja": "Translate {{ title }}",
  "_default.system_prompt.jinja": "Be brief.",
});

class Summarize {
  static promptName = "summarize";
  title = "Emma";
}

class Translate {
  title = "Emma";
}

function attempt(call, prompt) {
  try {
    return call(prompt);
  } catch (error) {
    return String(error);
  }
}

console.log(
  JSON.stringify({
    withPromptName: attempt(prompts.render, new Summarize()),
    byClassName: attempt(prompts.render, new Translate()),
    systemByClassName: attempt(prompts.renderSystem, new Translate()),
  }),
);
