// What assigns nothing is printed without MiniJinja's machine, and some filters leave their value in JavaScript.
// Each generated template is rendered as it is, and again with additions that force it through the machine.

import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";
import { PromptTemplateError, createPrompts } from "promptree";

/**
 * `§` starts a body and `¶` follows a name. Only the machine assigns and subtracts, so it has to take over whatever
 * holds a forced filling. The two fillings of a mark have one length, so that columns agree.
 */
const FAST = { "§": "{#       #}", "¶": "       " };
const FORCED = { "§": "{%set z=0%}", "¶": " if 1-0" };

/** `$T` stands for more template, `$E` for an expression and `$V` for a name. The first of each ends a branch. */
// prettier-ignore
const GRAMMAR = {
  T: [
    "{{ $V }}", "é\n.", "$T$T", "{{ $E }}", "{{ $E }}", "$P", "$P",
    "{% if $E %}§$T{% endif %}", "{% if $E %}§$T{% elif $E %}§$T{% else %}§$T{% endif %}",
    "{% for i in $L %}§$T{% endfor %}", "{% for a in $L %}§$T{% else %}§$T{% endfor %}$T",
    "{% for i in $L %}§{{ loop.$F }}$T{% endfor %}", "{% for i, b in $L %}§$T{% endfor %}",
    "{% set b = $E %}$T", "{% set b %}$T{% endset %}$T", "{% macro m(i) %}$T{% endmacro %}{{ m($V) }}",
  ],
  E: [
    "$V", "$V", "$V|trim", "$V|length", "$V|tojson", "$V|tojson(2)", "$V|default('d')", "$V|default($E, true)",
    "$V == 'a'", "$V != ''", "($E) == ($E)", "not $V", "($E) or ($E)", "($E) and ($E)", "(($E) if ($E) else ($E))",
    "(($E) if $V)", "$V ~ $V", "[$V, $E]", "$V|upper", "$V|mine(k=$V)", "$V is defined", "$V is present", "$V in $L",
    "$V[0]", "a.length", "($E)|trim|length", "loop is defined", "loop.$F|default(0)", "$R",
  ],
  V: ["(a¶)", "(b¶)", "(a¶)", "(b¶)", "(i¶)|default(a)", "(i¶)|default(b)", "(o.a¶)", "(o.b¶)", "(g¶)", "(i¶)"],
  L: ["xs", "xs", "o", "o.items()", "[a, b]", "[[a, b]]", "[]", "a", "set", "range(2)"],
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

const text = fc.string({ unit: fc.constantFrom(...'a \n\t\u00a0\u001c\ufeff😀"', "\ud83d"), maxLength: 4 });
const odd = fc.constantFrom(undefined, NaN, 1n, new Date(0), new Map([["a", 1]]), new URL("a:b"), {
  toJSON: () => 1,
});
const scalar = fc.oneof(text, text, fc.constantFrom("a", null, true, false, 0, 1.5), odd);
const value = fc.oneof(scalar, scalar, fc.array(scalar, { maxLength: 2 }), fc.record({ a: scalar }));

function outcome(tree, filling, inputs, jinja2) {
  const filled = Object.entries(tree).map(([path, body]) => [
    path,
    body.replace(/[§¶]/g, (mark) => filling[mark]),
  ]);
  const options = { jinja2, globals: { g: " g " }, filters: { mine: (subject, { k }) => k ?? subject } };
  try {
    return createPrompts(Object.fromEntries(filled), options).render("t", inputs);
  } catch (error) {
    assert.ok(error instanceof PromptTemplateError, error);
    return {
      firstLine: error.message.split("\n")[0].replaceAll(FORCED["¶"], FAST["¶"]).replace(/.{7}…/, "…"),
      includeChain: error.includeChain,
    };
  }
}

for (const jinja2 of [false, true]) {
  test(`the fast paths give the machine's text and errors, with jinja2: ${jinja2}`, () => {
    const property = fc.property(
      // Shrinking a template this way takes minutes, and they are short enough to read.
      fc.noShrink(fc.gen()),
      value,
      value,
      fc.array(value, { maxLength: 3 }),
      (gen, a, b, xs) => {
        const pick = (count) => gen(() => fc.noBias(fc.nat(count - 1)));
        const partial = expand("§$T", 2, pick).replaceAll(/\{% include "p" %\}|render\("p".*?\)/g, "a");
        const tree = { "t.j2": expand("§$T$T", 3, pick), "_p.j2": partial };
        const inputs = { a, b, xs, o: { a: b, b: a }, set: new Set(xs) };
        const [fast, forced] = [FAST, FORCED].map((filling) => outcome(tree, filling, inputs, jinja2));
        assert.deepEqual({ tree, outcome: fast }, { tree, outcome: forced });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });
}

test("each filter that can leave its value in JavaScript gives what the machine does", () => {
  const uses = [
    "a|trim",
    "a|length",
    "a|tojson",
    "a|tojson(indent=11)",
    "a|default(1)",
    "a == 'a'",
    "a != '\ufffd'",
    "not a",
  ];
  const property = fc.property(
    fc.oneof(value, fc.array(value, { maxLength: 2 })),
    fc.boolean(),
    (a, jinja2) => {
      for (const use of uses) {
        const tree = { "t.j2": `<{{ ${use.replace(/\ba\b/, "(a¶)")} }}>` };
        assert.deepEqual(outcome(tree, FAST, { a }, jinja2), outcome(tree, FORCED, { a }, jinja2), use);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 400 });
});
