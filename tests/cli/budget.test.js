import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "./project.js";

const configCounting = (pattern) =>
  `export default { countTokens: (text) => text.match(${pattern})?.length ?? 0 };`;
const FILES = {
  "promptree.config.js": configCounting("/\\S+/g"),
  "prompts/ask.system_prompt.jinja": "Be kind.\n{% priority 0 %}\nAlways.\n{% endpriority %}",
  "prompts/ask.prompt.jinja":
    "{% priority 1 %}\nOne more thing.\n{% endpriority %}\n{% include 'note' %}\nWhy?",
  "prompts/_note.prompt.jinja": "{% priority 2 %}\nA note.\n{% endpriority %}\n",
};
const app = project(FILES);

test("render --max-tokens prints the prompt, and what it dropped on stderr", () => {
  assert.deepEqual(app.run("render ask --max-tokens 2"), {
    status: 0,
    stdout: "Why?\n",
    stderr:
      "1 of 2 tokens, after dropping:\n  ask.prompt.jinja:1    3 tokens\n  _note.prompt.jinja:1  2 tokens\n",
  });
  assert.equal(app.succeeds("render ask --system --max-tokens 3").stderr, "3 of 3 tokens\n");
  assert.equal(app.succeeds("render ask").stderr, "");
});

test("with --messages, the report is in the JSON", () => {
  const { stdout, stderr } = app.succeeds("render ask --messages --max-tokens 8");
  const { tokens, dropped } = JSON.parse(stdout);
  assert.deepEqual(
    { tokens, dropped, stderr },
    { tokens: 8, dropped: [{ file: "ask.system_prompt.jinja", line: 2, tokens: 1 }], stderr: "" },
  );
});

test("--max-tokens needs a whole number and a counter", () => {
  assert.match(app.run("render ask --max-tokens 8k").stderr, /must be a whole number, such as 8000/);
  project({ "prompts/ask.jinja": "Why?" }).fails(
    "render ask --max-tokens 5",
    "--max-tokens needs your model's tokenizer; set `countTokens` in promptree.config.ts, " +
      "as in `export default { countTokens: (text) => encode(text).length }`",
  );
});

test("the generated module has the config's counter", async () => {
  app.succeeds("bundle --out prompts.gen.js");
  const { prompts } = await app.import("prompts.gen.js");
  assert.equal(prompts.render("ask", {}, { maxTokens: 3 }), "A note.\nWhy?");
});

test("diff names the prompts that another counter may change", () => {
  const changed = project({
    ...FILES,
    "prompts/cut.jinja": "{{ text | truncate_tokens(5) }}",
    "prompts/triage.jinja": "Its priority is {{ priority }}.",
  });
  changed.commit();
  changed.write({ "promptree.config.js": configCounting("/\\S/g") });
  const { stdout } = changed.succeeds("diff");
  assert.match(stdout, /\bask\b.*\bcut\b/s);
  assert.doesNotMatch(stdout, /triage/);
});
