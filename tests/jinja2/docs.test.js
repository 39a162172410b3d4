import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { docsPage } from "../support/docs.js";
import { withPromptree, withPython } from "./render.js";

const page = docsPage("jinja2.md");

function cell(text) {
  const words = { error: null, nothing: "" };
  return text in words ? words[text] : text.slice(1, -1).replaceAll("\\|", "|");
}

const rows = page
  .slice(page.indexOf("## Differences"))
  .split("\n")
  .filter((line) => /^\|.* \| `\{/.test(line))
  .map((line) =>
    line
      .split(/ *(?<!\\)\| */)
      .slice(2, 5)
      .map(cell),
  );

test("each row of the differences shows what Jinja2 and promptree give", () => {
  const trees = rows.map(([text]) => ({ "main.j2": text }));
  const usual = (result) => (result && typeof result === "object" ? result.default : result);
  const python = withPython(trees);
  assert.ok(rows.length > 25);
  assert.deepEqual(
    rows.map(([text], index) => [text, usual(python[index]), usual(withPromptree(trees[index]))]),
    rows,
  );
});

test("the differences that the tables cannot show", () => {
  const differences = [
    ["\ufeffa", "\ufeffa", "a"],
    ["a\u001c{%- set b = 1 %}", "a", null],
    ["a\u001d {{- 1 }}", "a1", null],
    ["{# #}a{# -#} \u001fb", "ab", null],
    ["a\u001c{{ 1 }}\u001e", "a\u001c1\u001e", "a\u001c1\u001e"],
    ["{{ user.get('age', absent) }}", "36", { default: "36", strict: null }],
    ["{% set a = 1 if false %}{{ a }}", "", { default: "", strict: null }],
  ];
  const python = withPython(differences.map(([text]) => text));
  assert.deepEqual(
    differences.map(([text], index) => [text, python[index], withPromptree(text)]),
    differences,
  );
});

test("the example renders what its comment says", () => {
  const [, setup, call, expected] = /```js\n(.*)\n([^\n]*); \/\/ ([^\n]*)\n```/s.exec(page);
  assert.equal(
    new Function("createPrompts", `${setup}\nreturn ${call}`)(createPrompts),
    JSON.parse(expected),
  );
});

test("`.items` is a Map's method and an instance's field", () => {
  class Order {
    items = [1];
  }
  const prompts = createPrompts(
    { "a.j2": "{{ order.items is callable }} {{ order['items'] }}" },
    { jinja2: true },
  );
  assert.equal(prompts.render("a", { order: new Map([["items", [1]]]) }), "True [1]");
  assert.equal(prompts.render("a", { order: new Order() }), "False [1]");
});
