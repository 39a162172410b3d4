import assert from "node:assert/strict";
import { test } from "node:test";
import { PromptLimitError, PromptTemplateError, createPrompts } from "../../pkg/index.js";

const render = (expression, inputs) =>
  createPrompts({ "a.j2": `{{ ${expression} }}` }, { jinja2: true }).render("a", inputs);

for (const [expression, limit] of [
  ["'a' | center(10 ** 12)", "outputBytes"],
  ["'a'.zfill(10 ** 9)", "outputBytes"],
  ["'a'.ljust(60000000, '😀')", "outputBytes"],
  ["'{:99999999999999999999}'.format(1)", "outputBytes"],
  ["'{:0999999999,}'.format(1)", "outputBytes"],
  ["'%.999999999d' % 1", "outputBytes"],
  ["('{0}' * 1000).format(long)", "outputBytes"],
  ["long | wordwrap(1, wrapstring=long)", "outputBytes"],
  ["('\\n' * 1000) | indent(long, blank=true)", "outputBytes"],
  ["([long] * 1000) | pprint", "outputBytes"],
  ["([(1, long)] * 1000) | urlencode", "outputBytes"],
  ["long.strip('b' * 1000000 ~ 'a')", "steps"],
  ["('a ' ~ '\\xa0' * 1000000 ~ 'a') | wordwrap(1)", "steps"],
  ["range(10 ** 9) | map('abs') | first", "steps"],
]) {
  test(`${expression} stops at the ${limit} limit`, () => {
    assert.throws(
      () => render(expression, { long: "a".repeat(1_000_000) }),
      (error) => error instanceof PromptLimitError && error.limit === limit,
    );
  });
}

for (const expression of [
  "('{' ~ secret ~ '}').format()",
  "('{:' ~ secret ~ '}').format(1)",
  "('{!' ~ secret ~ '}').format(1)",
  "('%(' ~ secret ~ ')s') % {}",
  "'%d' % secret",
  "'{:f}'.format(secret)",
  "'a'.index(secret)",
  "'a'.ljust(9, secret)",
  "[].remove(secret)",
  "{}.pop(secret)",
  "secret | round",
  "secret | filesizeformat",
  "secret | truncate(1, end=secret)",
  "{secret ~ ' ': 1} | xmlattr",
]) {
  test(`${expression} fails without quoting the input`, () => {
    assert.throws(
      () => render(expression, { secret: "hunter2" }),
      (error) => error.constructor === PromptTemplateError && !error.message.includes("hunter2"),
    );
  });
}

test("an error after respelt syntax is at its place in the file", () => {
  const text = "{% print +1, '\\/' %}{{ 1, 2 }}{% raw %}\n{% endraw %}{% if 1: %}{{ absent.x }}{% endif %}";
  assert.throws(() => createPrompts({ "a.j2": text }, { jinja2: true }).render("a"), { line: 2, column: 27 });
});

test("the filters and methods serve promptree's own dialect, with its printing and its lists", () => {
  const text =
    "{{ '%s|%s' % (null, true) }} {{ 'a=b'.partition('=') }} {{ 7 | center(3) }} {{ [0] | select }}";
  assert.equal(createPrompts({ "a.j2": text }).render("a", { null: null }), '|true ["a","=","b"]  7  []');
});
