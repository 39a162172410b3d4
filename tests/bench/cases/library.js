// Any number of distinct templates, as an application's folder of prompts might hold.

import { createText } from "./text.js";

const FIELDS = ["question", "audience", "tone", "product", "language", "summary", "deadline", "format"];
const LISTS = ["examples", "documents", "rules"];

const everywhere = (source) => ({ jinja: source, handlebars: source, liquid: source });

function prose(text) {
  return everywhere(`${text.paragraph(text.number(1, 3))}\n`);
}

function fields(text) {
  const [first, second] = text.list(2, () => text.pick(FIELDS));
  return everywhere(`${text.words(5)} {{ ${first} }} ${text.words(4)} {{ user.name }}: {{ ${second} }}\n`);
}

function condition(text) {
  const flag = text.pick(["user.premium", "user.trial"]);
  const yes = `${text.words(8)} {{ ${text.pick(FIELDS)} }}`;
  const no = text.sentence();
  const jinja = `{% if ${flag} %}\n${yes}\n{% else %}\n${no}\n{% endif %}\n`;
  return { jinja, handlebars: `{{#if ${flag}}}\n${yes}\n{{else}}\n${no}\n{{/if}}\n`, liquid: jinja };
}

function loop(text) {
  const list = text.pick(LISTS);
  const row = `- {{ item.title }} ${text.words(2)} {{ item.text }}`;
  const jinja = `{% for item in ${list} %}\n${row}\n{% endfor %}\n`;
  return { jinja, handlebars: `{{#each ${list} as |item|}}\n${row}\n{{/each}}\n`, liquid: jinja };
}

function filter(text) {
  const lead = text.words(6);
  const field = text.pick(FIELDS);
  return {
    jinja: `${lead} {{ ${field} | upper }}\n`,
    handlebars: `${lead} {{ upper ${field} }}\n`,
    liquid: `${lead} {{ ${field} | upcase }}\n`,
  };
}

const SECTIONS = [prose, prose, fields, fields, condition, loop, filter];

/**
 * Templates as `sourcesFor` takes them, and inputs that suit them all.
 * @param {number} count
 * @param {number} [sections] In each template. Left out, it varies from 3 to 12.
 */
export function createLibrary(count, sections) {
  const text = createText("ascii");
  const inputs = {
    user: { name: text.words(2), premium: true, trial: false },
    ...Object.fromEntries(FIELDS.map((field) => [field, text.words(4)])),
    ...Object.fromEntries(
      LISTS.map((list) => [list, text.list(3, () => ({ title: text.words(3), text: text.sentence() }))]),
    ),
  };

  const templates = text.list(count, (index) => {
    const parts = text.list(sections ?? text.number(3, 12), () => text.pick(SECTIONS)(text));
    const spell = (syntax) =>
      `Task ${index}\n${parts.map((part) => part[syntax]).join("")}${text.instruction}`;
    const spellings = { jinja: spell("jinja"), handlebars: spell("handlebars"), liquid: spell("liquid") };
    return [`team_${index % 20}/task_${index}.prompt.jinja`, spellings];
  });
  return { templates: Object.fromEntries(templates), inputs };
}
