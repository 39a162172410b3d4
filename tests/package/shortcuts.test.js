// Many operations have a shortcut for text that is still in JavaScript, and the evaluator has some for plain data.
// Each template here is rendered as it is, and again with its values copied into the wasm, where none applies.

import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";
import { PromptTemplateError, createPrompts } from "promptree";

import { watchWasm } from "./watch-wasm.js";

const wasm = watchWasm();

/** `«` and `»` go around a value. A tuple loads what it holds. Both fillings have one length, so columns agree. */
const DIRECT = { "«": "(", "»": ")    " };
const COPIED = { "«": "(", "»": ",)[0]" };

/** `$T` stands for more template, `$E` for an expression and `$V` for a name. The first of each ends a branch. */
// prettier-ignore
const GRAMMAR = {
  T: [
    "{{ $V }}", "é\n.", "$T$T", "{{ $E }}", "{{ $E }}", "$P", "$P",
    "{% if $E %}$T{% endif %}", "{% if $E %}$T{% elif $E %}$T{% else %}$T{% endif %}",
    "{% for i in $L %}$T{% endfor %}", "{% for a in $L %}$T{% else %}$T{% endfor %}$T",
    "{% for i in $L %}{{ loop.$F }}$T{% endfor %}", "{% for i, b in $L %}$T{% endfor %}",
    "{% set b = $E %}$T", "{% set b %}$T{% endset %}$T", "{% macro m(i) %}$T{% endmacro %}{{ m($V) }}",
  ],
  E: [
    "$V", "$V", "«($E)»|trim", "$V|length", "$V|default('d')", "$V|default($E, true)", "$V == 'a'", "$V != ''",
    "«($E)» == «($E)»", "not $V", "($E) or ($E)", "(($E) if ($E) else ($E))", "«($E)» ~ $V", "«($E)» + $V",
    "[$V, $E]|join($V)", "«($E)»|upper", "«($E)»|replace($V, $V)", "$V|mine(k=$V)", "$V is present", "$V in $L",
    "$V in «($E)»", "«($E)»[0]", "«($E)»[1:]", "«($E)»[:-1]", "«($E)»|length", "«($E)»|truncate(3)", "$R",
  ],
  V: ["«a»", "«b»", "«a»", "«b»", "«i|default(a)»", "«i|default(b)»", "«o.a»", "«o.b»", "«g»"],
  L: ["xs", "xs", "o", "o.items()", "[a, b]", "[[a, b]]", "[]", "«a»", "set", "range(2)"],
  F: ["index", "index0", "revindex", "revindex0", "first", "last", "length", "depth"],
  P: ['<{% include "p" %}>', '\n{% include "p" %}\n'],
  R: ['render("p")', 'render("p", a=b)'],
};

function expand(pattern, depth, pick) {
  return pattern.replace(/\$([A-Z])/g, (_, kind) => {
    const endsHere = depth <= 0 && "TE".includes(kind);
    return expand(GRAMMAR[kind][endsHere ? 0 : pick(GRAMMAR[kind].length)], depth - 1, pick);
  });
}

const unit = fc.constantFrom(...'aa \n\n\r\t\u00a0\u001c\ufeff\ufffd😀"', "\ud83d", "\ude00");
const text = fc.string({ unit, maxLength: 5 });
const odd = fc.constantFrom(NaN, 1n, new Date(0), new Map([["a", 1]]), new URL("a:b"), { toJSON: () => 1 });
const scalar = fc.oneof(text, text, text, fc.constantFrom("a", null, true, false, 0, 1.5), odd);
const value = fc.oneof(scalar, scalar, scalar, fc.array(scalar, { maxLength: 2 }), fc.record({ a: scalar }));

/** The text, or that it failed. A message quotes the template, and so differs between the fillings. */
function outcome(tree, filling, inputs, jinja2) {
  const fill = (body) => body.replace(/[«»]/g, (mark) => filling[mark]);
  const filled = Object.fromEntries(Object.entries(tree).map(([path, body]) => [path, fill(body)]));
  const mine = (subject, { k }) => String(k ?? subject);
  try {
    return createPrompts(filled, { jinja2, globals: { g: " g " }, filters: { mine } }).render("t", inputs);
  } catch (error) {
    assert.ok(error instanceof PromptTemplateError, error);
    // Whether a `set` in a loop is refused depends on how its value is written, which is what the fillings change.
    fc.pre(!error.message.includes("lasts for one round"));
    return { failsIn: error.includeChain };
  }
}

function assertSameBothWays(tree, inputs, jinja2) {
  const [direct, copied] = [DIRECT, COPIED].map((filling) => outcome(tree, filling, inputs, jinja2));
  assert.deepEqual({ tree, outcome: direct }, { tree, outcome: copied });
}

test("only the second filling copies a text into the wasm", () => {
  const grows = (filling) => {
    outcome({ "t.j2": "" }, filling);
    const before = wasm.bytes();
    outcome({ "t.j2": "{{ «a» | trim | length }}" }, filling, { a: "x".repeat(before) });
    return wasm.bytes() > before;
  };
  assert.deepEqual([DIRECT, COPIED].map(grows), [false, true]);
});

for (const jinja2 of [false, true]) {
  test(`generated templates give one text both ways, with jinja2: ${jinja2}`, () => {
    const property = fc.property(
      // Shrinking a template this way takes minutes, and they are short enough to read.
      fc.noShrink(fc.gen()),
      value,
      value,
      fc.array(value, { maxLength: 3 }),
      (gen, a, b, xs) => {
        const pick = (count) => gen(() => fc.noBias(fc.nat(count - 1)));
        const partial = expand("$T", 2, pick).replaceAll(/\{% include "p" %\}|render\("p".*?\)/g, "a");
        const tree = { "t.j2": expand("$T$T", 3, pick), "_p.j2": partial };
        assertSameBothWays(tree, { a, b, xs, o: { a: b, b: a }, set: new Set(xs) }, jinja2);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
}

// prettier-ignore
const USES = [
  "«a»|trim", "«a».lstrip()", "«a».rstrip()", "«a»|length", "«a»|first", "«a»|last", "«a»|default(1)", "not «a»",
  "«a» == «b»", "«b» in «a»", "«a» is present", "«a» is blank", "«a»[1]", "«a»[-2]", "«a»[1:3]", "«a»[-3:]",
  "«a».startswith(«b»)", "«a».endswith(«b»)", "«a»|replace(«b», '<>')", "«a»|truncate(4)", "«b».join([«a», «a»])",
  "«a» ~ «b»", "«a» + «b»", "(«a» ~ «b»)|length", "content_tag('p', «a»)", "«a»|indent",
  "«a»|indent(1)",
];

test("each operation that can leave its text in JavaScript gives one text both ways", () => {
  const short = fc.string({ unit, maxLength: 2 });
  const property = fc.property(fc.oneof(text, text, value), short, fc.boolean(), (a, b, jinja2) => {
    for (const use of USES) assertSameBothWays({ "t.j2": `<{{ ${use} }}>` }, { a, b }, jinja2);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("JavaScript's JSON is the wasm's, which `ensure_ascii` asks for", () => {
  const prompts = createPrompts({
    "direct.j2": "{{ a | tojson(indent=indent) }}",
    "copied.j2": "{{ a | tojson(indent=indent, ensure_ascii=true) }}",
  });
  const ascii = (json) =>
    json.replace(/[\u007f-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const data = fc.oneof(
    value,
    fc.array(fc.oneof(value, fc.constant(undefined))),
    fc.jsonValue({ maxDepth: 3 }),
  );
  const property = fc.property(data, fc.constantFrom(null, 2, 11), (a, indent) => {
    const [direct, copied] = ["direct", "copied"].map((name) => ascii(prompts.render(name, { a, indent })));
    assert.equal(direct, copied);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("`upper` and `lower` skip no letter that has a case", () => {
  // Unicode adds letters, so the runtime's tables may differ from the wasm's. They agree on where none is cased.
  const uncased = [
    [0x5c0, 0xfff],
    [0x3000, 0x9fff],
    [0xb000, 0xd7ff],
    [0xe000, 0xefff],
  ];
  const old = [
    [0x20, 0x17f],
    [0x370, 0x58f],
    [0x1e00, 0x1fff],
    [0xff00, 0xffef],
    [0x10400, 0x1044f],
  ];
  const prompts = createPrompts({ "upper.j2": "<{{ a | upper }}>", "lower.j2": "<{{ a | lower }}>" });
  for (const [first, last] of [...uncased, ...old]) {
    const all = Array.from({ length: last - first + 1 }, (_, n) => String.fromCodePoint(first + n)).join("");
    for (const a of [all, all.replace("Σ", "")]) {
      assert.equal(prompts.render("upper", { a }), `<${a.toUpperCase()}>`);
      assert.equal(prompts.render("lower", { a }), `<${a.toLowerCase()}>`);
    }
  }
});
