import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createJiti } from "jiti";
import { loadPrompts } from "promptree/node";
import { check } from "promptree/tools";
import { bundleExample, exampleCommand, exampleFolder as folder } from "../../scripts/example.js";
import { execute } from "../support/programs.js";

const config = await createJiti(folder).import(join(folder, "promptree.config.ts"), { default: true });
const roots = config.roots.map((root) => join(folder, root));
const prompts = loadPrompts(roots, config);

test("the tree has no errors and no warnings", () => {
  assert.deepEqual(check(prompts), []);
});

for (const name of prompts.list().map((name) => name.replace(/\/instructions$/, ""))) {
  test(`${name} has examples, and each renders`, () => {
    const file = roots.map((root) => join(root, `${name}.examples.json`)).find(existsSync);
    const examples = Object.values(JSON.parse(readFileSync(file, "utf8")));
    assert.notEqual(examples.length, 0);
    for (const inputs of examples) {
      const [system] = prompts.renderMessages(name, inputs).messages;
      assert.match(system.content[0].text, /Example Store/);
    }
  });
}

test("the app's partial replaces the library's, inside the library's default", () => {
  assert.match(prompts.renderSystem("tasks/translate_message"), /plain, warm words/);
});

test("main.ts prints the app's own prompts, from any folder", () => {
  bundleExample();
  const printed = execute(process.execPath, exampleCommand, { cwd: roots[1] });
  assert.match(printed, /Opened by email on Friday 5 March 2027 at 15:20/);
  assert.match(printed, /You write handover notes.*at most 2 sentences.*my card \[card number\]\./s);
  assert.match(
    printed,
    /cut to \d+ tokens ---\nDropped \d+ at conversations\/help_chat\.prompt\.jinja:19\n?$/,
  );
});

test("the chat takes a variant's tone, and loses its history before an article", () => {
  const inputs = {
    articles: [{ title: "Returns", body: "Keep the box." }],
    turns: [{ role: "user", content: "Hello. ".repeat(200) }],
    question: "Was nun?",
  };
  const { messages, dropped } = prompts.renderMessages("conversations/help_chat", inputs, {
    variants: ["de"],
    maxTokens: 1000,
  });
  assert.match(messages[0].content[0].text, /warm German.*Keep the box/s);
  assert.deepEqual(dropped, [{ file: "conversations/help_chat.prompt.jinja", line: 19, tokens: 1400 }]);
});
