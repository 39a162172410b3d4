// Text keeps its origin on its way through variables, macros and the operations that only cut or join it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { trace } from "../../pkg/tools.js";

const inputs = { first: "Zoë", last: "😀Ng", padded: "  mid  ", names: ["Al", "Bo"] };
const PARTIAL = "Dear {{ who }}!";

/** The source that a span covers. Every template here is one line. */
function sourceAt(tree, { path, line, column, endLine, endColumn }) {
  assert.deepEqual([line, endLine], [1, 1]);
  return [...tree[path]].slice(column - 1, endColumn - 1).join("");
}

/** Each piece as its kind, its text and its source. */
function piecesOf(template) {
  const tree = { "t.j2": template, "_dear.j2": PARTIAL };
  const prompts = createPrompts(tree);
  const { text, pieces } = trace(prompts, "t", inputs);
  assert.equal(text, prompts.render("t", inputs));
  assert.equal(pieces.map((piece) => piece.text).join(""), text);
  return pieces.map(({ kind, text, source }) => [kind, text, source && sourceAt(tree, source)]);
}

const literal = (text) => ["template", text, text];
const data = (text, expression) => ["data", text, expression];

const GREET = "{% macro greet() %}Hi {{ first }}.{% endmacro %}";

for (const [name, template, expected] of [
  ["nothing", "Hi {{ first }}.", [literal("Hi "), data("Zoë", "first"), literal(".")]],
  [
    "a set block",
    "{% set s %}Hi {{ first }}.{% endset %}<{{ s }}>",
    [literal("<"), literal("Hi "), data("Zoë", "first"), literal("."), literal(">")],
  ],
  ["set", "{% set s = first ~ last %}{% set t = s %}{{ t }}", [data("Zoë", "first"), data("😀Ng", "last")]],
  [
    "a namespace",
    "{% set ns = namespace() %}{% set ns.s = first ~ last %}{{ ns.s }}",
    [data("Zoë", "first"), data("😀Ng", "last")],
  ],
  ["a macro", `${GREET}{{ greet() }}`, [literal("Hi "), data("Zoë", "first"), literal(".")]],
  [
    "a macro's argument",
    `${GREET}{% macro quote(s) %}«{{ s }}»{% endmacro %}{{ quote(greet()) }}`,
    [literal("«"), literal("Hi "), data("Zoë", "first"), literal("."), literal("»")],
  ],
  [
    "a call block",
    "{% macro box() %}[{{ caller() }}]{% endmacro %}{% call box() %}to {{ last }}{% endcall %}",
    [literal("["), literal("to "), data("😀Ng", "last"), literal("]")],
  ],
  [
    "~",
    "{{ first ~ names[1] ~ 7 * 6 }}",
    [data("Zoë", "first"), data("Bo", "names[1]"), data("42", "7 * 6")],
  ],
  ["+", "{{ first + last | upper }}", [data("Zoë", "first"), data("😀NG", "last | upper")]],
  [
    "~ of a macro's text",
    `${GREET}{{ greet() ~ last }}`,
    [literal("Hi "), data("Zoë", "first"), literal("."), data("😀Ng", "last")],
  ],
  ["a slice", "{{ (first ~ last)[1:4] }}", [data("oë", "first"), data("😀", "last")]],
  ["a slice from the end", "{{ (first ~ last)[-2:] }}", [data("Ng", "last")]],
  [
    "trim",
    "{% set s %} {{ padded }}|{{ padded }} {% endset %}{{ s | trim }}",
    [data("mid  ", "padded"), literal("|"), data("  mid", "padded")],
  ],
]) {
  test(`trace sees through ${name}`, () => assert.deepEqual(piecesOf(template), expected));
}

const withoutSources = (pieces) => pieces.map(([kind, text]) => [kind, text]);

test("literal text that is cut keeps a span within its own text", () => {
  for (const expression of ["s | trim", "s[2:-2]"]) {
    const pieces = piecesOf(`{% set s %}  Hi {{ first }}!  {% endset %}{{ ${expression} }}`);
    assert.deepEqual(withoutSources(pieces), [
      ["template", "Hi "],
      ["data", "Zoë"],
      ["template", "!"],
    ]);
    assert.match(pieces[0][2], /^ *Hi $/);
    assert.match(pieces[2][2], /^! *$/);
  }
});

test("trace sees through render(), into the other file", () => {
  assert.deepEqual(piecesOf('{% set s = render("dear", who=names | length) %}{{ s ~ last }}'), [
    literal("Dear "),
    data("2", "who"),
    literal("!"),
    data("😀Ng", "last"),
  ]);
});

/** Leaves out what a filter adds around its subject, however that is divided and whoever is said to own it. */
const without = (added, pieces) => pieces.filter(([, text]) => !added.test(text));

test("trace sees through join", () => {
  const pieces = piecesOf(`${GREET}{{ [greet(), last ~ names[0]] | join("; ") }}`);
  assert.deepEqual(without(/^[; ]+$/, pieces), [
    literal("Hi "),
    data("Zoë", "first"),
    literal("."),
    data("😀Ng", "last"),
    data("Al", "names[0]"),
  ]);
});

test("trace sees through content_tag, as a function and as a filter", () => {
  for (const expression of ['content_tag("doc", greet())', 'greet() | content_tag("doc")']) {
    assert.deepEqual(without(/^[<>/doc]+$/, piecesOf(`${GREET}{{ ${expression} }}`)), [
      literal("Hi "),
      data("Zoë", "first"),
      literal("."),
    ]);
  }
});

test("a filter that rewrites text owns the result", () => {
  assert.deepEqual(piecesOf(`${GREET}{{ greet() | upper }}`), [data("HI ZOË.", "greet() | upper")]);
});
