// Times `check` and `bundle` as whole commands on 1,000 templates: node tests/bench/tools.js

import { rmSync } from "node:fs";
import { join } from "node:path";
import { project } from "../cli/project.js";
import { figure, print, printTable } from "./markdown.js";
import { interleave } from "./sampling.js";

const PARTIALS = 100;
/** Each has a prompt and a system prompt. */
const TASKS = 450;
const ROUNDS = 5;
const GOAL_MS = 1000;

const partial = (index) => `{# House style, part ${index} #}
Write for {{ customer.name }}, who is on the {{ customer.plan | humanize }} plan.
{% if customer.notes %}
Keep in mind: {{ customer.notes | join("; ") }}
{% endif %}
`;

const prompt = (index) => `---
temperature: 0.${index % 10}
inputs:
  question: { type: string, description: What the customer asks in task ${index} }
  documents: { type: array }
  customer: { type: object }
  sentences: { type: integer, default: 3 }
---
Answer in {{ pluralize(sentences, "sentence") }}, from the documents alone. If they do not hold the answer, say so.
{% include "shared/style_${index % PARTIALS}" %}

{% for document in documents if document.body %}
{{ document.body | strip_tags | truncate(2000) | content_tag("document", id=loop.index, title=document.title) }}
{% else %}
No documents were found.
{% endfor %}

{{ question | squish }}
`;

const systemPrompt = (index) => `You are the support assistant of team ${index}. Be accurate, and be brief.
{% include "shared/style_${(index + 1) % PARTIALS}" %}
Never promise a refund, a date or a feature that the documents do not state.
{{ system_prompt_language_preference() }}
`;

const examples = JSON.stringify({
  usual: {
    question: "How long does delivery take?",
    customer: { name: "Zoë", plan: "team_yearly", notes: ["prefers email"] },
    documents: [{ title: "Delivery", body: "<p>Orders arrive in 2 to 4 working days.</p>" }],
  },
});

const files = {
  "prompts/policy.md": "A file that is no template makes the commands look for what is named.",
};
for (let index = 0; index < PARTIALS; index++)
  files[`prompts/shared/_style_${index}.prompt.jinja`] = partial(index);
for (let index = 0; index < TASKS; index++) {
  const stem = `prompts/team_${index % 30}/task_${index}`;
  files[`${stem}.prompt.jinja`] = prompt(index);
  files[`${stem}.system_prompt.jinja`] = systemPrompt(index);
  files[`${stem}.examples.json`] = examples;
}

const app = project(files);
const commands = ["check", "bundle --out prompts.gen.ts"];
const times = await interleave(commands, ROUNDS, async (command) => {
  rmSync(join(app.cwd, "prompts.gen.ts"), { force: true });
  const start = performance.now();
  app.succeeds(command);
  return performance.now() - start;
});

print(`## Commands on ${PARTIALS + 2 * TASKS} templates and ${TASKS} examples, with Node's start`);
printTable(
  ["Command", "ms", `Under ${GOAL_MS} ms`],
  commands.map((command, index) => [command, figure(times[index]), times[index] < GOAL_MS ? "yes" : "no"]),
);
