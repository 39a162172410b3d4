// What a template can read, change and give away.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PromptError } from "promptree";

import { open, render } from "./one-template.js";

test("a template reads only what it uses", () => {
  const read = [];
  const spy = (values) =>
    Object.defineProperties(
      {},
      Object.fromEntries(
        Object.entries(values).map(([name, value]) => [
          name,
          { enumerable: true, get: () => (read.push(name), value) },
        ]),
      ),
    );
  const inputs = spy({ user: spy({ name: "Ana", card: 1 }), untaken: 1, uncalled: 1, unused: 1 });
  const template =
    "{% macro m() %}{{ uncalled }}{% endmacro %}{% if user %}{{ user.name }}{% else %}{{ untaken }}{% endif %}";
  assert.equal(render(template, inputs), "Ana");
  assert.deepEqual(new Set(read), new Set(["user", "name"]));
});

test("the language's prototypes are out of reach", () => {
  class Thing {}
  const values = {
    object: {},
    instance: new Thing(),
    array: [],
    subclass: new (class extends Array {})(),
    map: new Map(),
    set: new Set(),
    iterator: [].values(),
    generator: (function* () {})(),
    function: function () {},
    async: async () => {},
    class: Thing,
    date: new Date(0),
    error: new Error(),
  };
  const names = [
    "constructor",
    "__proto__",
    "prototype",
    "__defineGetter__",
    "__lookupGetter__",
    "valueOf",
    "hasOwnProperty",
    "call",
    "apply",
    "bind",
    "caller",
    "push",
    "set",
    "add",
    "delete",
    "forEach",
    "next",
  ];
  for (const name of names) {
    const ways = [`x.${name}`, "x[name]", "x | attr(name)", "[x] | map(attribute=name) | first", name];
    for (const way of ways) {
      const prompts = open(`{{ (${way}) is defined }}`);
      for (const [kind, x] of Object.entries(values)) {
        assert.notEqual(
          attempt(() => prompts.render("t", { x, name })),
          "true",
          `${way} of ${kind}, ${name}`,
        );
      }
    }
  }
});

test("a template never changes the caller's data", () => {
  const make = () => ({ xs: [3, 1, 2], o: { xs: [1], a: 1 }, m: new Map([["a", 1]]), s: new Set([1]) });
  const changes = [
    "xs.append(1)",
    "xs.extend([1])",
    "xs.insert(0, 1)",
    "xs.pop()",
    "xs.push(1)",
    "xs.sort()",
    "xs.reverse()",
    "xs.clear()",
    "xs | sort",
    "xs | reverse",
    "o.xs.append(1)",
    "o.update(b=1)",
    "o.pop('a')",
    "o.setdefault('b', 1)",
    "m.set('b', 1)",
    "m.delete('a')",
    "m.clear()",
    "s.add(2)",
    "s.clear()",
    "(xs or []).append(1)",
    "(xs | default([])).append(1)",
  ];
  for (const jinja2 of [false, true]) {
    for (const template of [
      ...changes.map((change) => `{{ ${change} }}`),
      "{% set o.a = 2 %}",
      "{% set xs = 1 %}",
    ]) {
      const inputs = make();
      attempt(() => render(template, inputs, { jinja2 }));
      assert.deepEqual(inputs, make(), template);
    }
  }
});

test("nothing that a render or its caller changes is there in the next", () => {
  const prompts = open(
    "---\ntools: [a]\ninputs:\n  xs: { default: [1] }\n---\n{% if add %}{% do xs.append(2) %}{% endif %}{{ xs }}",
  );
  attempt(() => prompts.render("t", { add: true }));
  prompts.renderMessages("t").meta.tools.push("b");
  assert.equal(prompts.render("t"), "[1]");
  assert.deepEqual(prompts.renderMessages("t").meta, { tools: ["a"] });
});

test("no message quotes an input's value", () => {
  const filters =
    "abs attr batch bool capitalize center chain content_tag date default dictsort escape filesizeformat first float format groupby humanize indent int items join last length lines list map max min number_to_currency number_to_human number_with_delimiter pluralize reject rejectattr replace reverse round select selectattr slice sort split sum to_sentence tojson trim truncate truncate_tokens truncate_words unique urlencode word_wrap wordwrap zip";
  const methods =
    "append count endswith find format get index join pop remove replace split startswith strip";
  const operators = ["+", "-", "*", "/", "//", "%", "**", "<", "in"];
  const expressions = [
    ...filters
      .split(" ")
      .flatMap((name) => [`a | ${name}`, `a | ${name}(b)`, `a | ${name}(b, b)`, `a | ${name}(attribute=b)`]),
    ...methods.split(" ").map((name) => `a.${name}(b)`),
    ...operators.map((operator) => `a ${operator} b`),
    ...["-a", "a[b]", "a[b:]", "a[b].c", "a(b)", "a.no", "a is divisibleby(b)", "range(a, b)", "dict(a)"],
  ];
  const values = [
    "secret",
    "%secret {secret} {:secret}",
    41114111,
    41114111.5,
    41114111n ** 4n,
    ["secret", 41114111],
    { key: "secret" },
  ];
  let errors = 0;
  const leaks = new Set();
  for (const jinja2 of [false, true]) {
    for (const expression of expressions) {
      const prompts = open(`{{ ${expression} }}`, { jinja2, limits: { steps: 1000 } });
      for (const [a, b] of values.flatMap((a) => values.map((b) => [a, b]))) {
        const outcome = attempt(() => prompts.render("t", { a, b }));
        if (typeof outcome === "string") continue;
        errors++;
        if (/secret|4111|2857|bug in promptree/.test(outcome.message))
          leaks.add(outcome.message.split("\n")[0]);
      }
    }
  }
  assert.deepEqual([...leaks], []);
  assert.ok(errors > 1000);
});

/** The text, or the `PromptError`. */
function attempt(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof PromptError) return error;
    throw error;
  }
}
