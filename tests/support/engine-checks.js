// What every JavaScript engine is asked to do. It runs inside that engine, so it imports nothing of Node's.

import { runCases } from "../cases/run.js";

const TREE = {
  "greet.jinja": "Hi {{ name | upper }}",
  "compare.jinja": "{{ a == b }}",
  "hoard.jinja": `{% set kept = namespace(all=[]) %}
{% for _ in range(1000) %}{% set kept.all = [kept.all, "x" * 30000000] %}{% endfor %}`,
  "tasks/summarize.jinja": "{{ title }} has {{ words }} words: {{ quote(2) }}",
};

class Summarize {
  static promptName = "Tasks::Summarize";
  title = "Crème";
  #text = "un 🍮 deux";

  get words() {
    return this.#text.split(" ").length;
  }

  quote(count) {
    return this.#text.split(" ", count).join(" ");
  }
}

function holdingItself() {
  const object = {};
  return Object.assign(object, { object });
}

/** How a render that traps the wasm fails, and what the same instance and a new one render after it. */
function trap(api, name, inputs) {
  const open = () => api.createPrompts(TREE, { limits: { steps: 1e12 } });
  const prompts = open();
  try {
    return { rendered: prompts.render(name, inputs) };
  } catch (error) {
    return {
      error:
        error instanceof api.PromptLimitError ? `${error.limit} in ${error.templatePath}` : String(error),
      after: [prompts, open()].map((instance) => instance.render("greet", { name: "Zoë" })),
    };
  }
}

/** A report that survives JSON. `api` is the `promptree` module. */
export function checkEngine(api, cases) {
  return {
    cases: cases.length,
    failures: runCases(api, cases),
    stackOverflow: trap(api, "compare", { a: holdingItself(), b: holdingItself() }),
    outOfMemory: trap(api, "hoard"),
    classInstance: api.createPrompts(TREE).render(new Summarize()),
  };
}
