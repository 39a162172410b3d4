// What the default limits admit, what they stop, and that every instance works afterwards.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PromptError, PromptLimitError, createPrompts } from "promptree";

import { errorOf, open, render } from "./one-template.js";
import { watchWasm } from "./watch-wasm.js";

const wasm = watchWasm();

test("a 32 MB prompt, printed, filtered and as a message", () => {
  const x = "é".repeat(2 ** 24);
  assert.ok(render("{{ x }}", { x }) === x);
  assert.ok(render("{% set s %}{{ x | trim }}{% endset %}{{ s }}", { x }) === x);
  assert.ok(open("{{ x }}").renderMessages("t", { x }).messages[0].content[0].text === x);
});

test("a large render does not keep its memory", () => {
  const prompts = open("{{ x | upper }}");
  assert.equal(prompts.render("t", { x: "x".repeat(2 ** 25) }).length, 2 ** 25);
  assert.equal(prompts.render("t", { x: "x" }), "X");
  assert.ok(wasm.bytes() < 2 ** 24, `${wasm.bytes()} bytes`);
});

test("a loop of 100,000 rows, each through a partial", () => {
  const rows = Array.from({ length: 100_000 }, (_, id) => ({ id, name: `row ${id}` }));
  const expected = rows.map(({ id, name }) => `${id}: ${name.toUpperCase()}`).join("\n");
  for (const body of ['{% include "row" %}', '{{ render("row", row=row) }}', "{% include name %}"]) {
    const prompts = createPrompts({
      "t.j2": `{% for row in rows %}\n${body}\n{% endfor %}`,
      "_row.j2": "{{ row.id }}: {% if row.name %}{{ row.name | upper }}{% endif %}",
    });
    assert.ok(prompts.render("t", { rows, name: "row" }) === expected, body);
  }
});

test("a large object is listed once, however often a loop asks for its size", () => {
  let listings = 0;
  const entries = Array.from({ length: 1000 }, (_, n) => [`key ${n}`, n]);
  const table = new Proxy(Object.fromEntries(entries), {
    ownKeys: (target) => (listings++, Reflect.ownKeys(target)),
  });
  const template = "{% for i in range(3) %}{% if table %}{{ table | length }} {% endif %}{% endfor %}";
  assert.equal(render(template, { table }), "1000 1000 1000");
  assert.equal(listings, 1);
});

test("a 4 MB template, with an error's line beyond 65,535", () => {
  const line = "{% if x %}Some words and {{ x }} in a line.{% endif %}\n";
  const lines = Math.ceil(2 ** 22 / line.length);
  const prompts = open(`${line.repeat(lines)}{{ last }}`);
  assert.ok(prompts.render("t", { x: 1, last: "." }) === `${"Some words and 1 in a line.\n".repeat(lines)}.`);
  assert.equal(errorOf(() => prompts.render("t", { x: 1 })).line, lines + 1);
});

test("a tree of 10,000 files", () => {
  const names = Array.from({ length: 10_000 }, (_, n) => `folder_${n % 100}/prompt_${n}`);
  const prompts = createPrompts(Object.fromEntries(names.map((name) => [`${name}.j2`, name])));
  assert.deepEqual(prompts.list(), names.toSorted());
  assert.deepEqual(
    names.map((name) => prompts.render(name)),
    names,
  );
});

/** Runs `fail`, and checks that instances from before and after it work, and have kept their updates. */
function assertRecovers(fail) {
  const bystander = open("old");
  bystander.update({ "t.j2": "kept {{ n }}" });
  bystander.render("t", { n: 0 });
  fail();
  assert.equal(bystander.render("t", { n: 1 }), "kept 1");
  assert.equal(render("new {{ n }}", { n: 2 }), "new 2");
}

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], []);
const doubling = (first, next) =>
  `{% set ns = namespace(v=${first}) %}{% for i in range(64) %}{% set ns.v = ${next} %}{% endfor %}{{ ns.v }}`;
const runaways = [
  ["nested loops", "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"],
  ["a doubling string", doubling("'x'", "ns.v ~ ns.v")],
  ["a doubling list", doubling("[1]", "ns.v + ns.v")],
  ["a list that holds the last one twice", doubling("[1]", "[ns.v, ns.v]")],
  [
    "a macro that calls itself twice",
    "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(40) }}",
  ],
  ["too much output", "{% for i in range(99) %}{{ x }}{% endfor %}", { x: "x".repeat(2 ** 20) }],
  [
    "an endless iterator",
    "{{ x | first }}",
    { x: { [Symbol.iterator]: () => ({ next: () => ({ value: 1 }) }) } },
  ],
  ["a huge sparse array", "{{ x | select | list }}", { x: new Array(2 ** 32 - 1) }],
  ["printing a deep input", "{{ x }}", { x: nested(20_000) }],
  ["comparing deep inputs", "{{ x == y }}", { x: nested(20_000), y: nested(20_000) }],
];
for (const [name, template, inputs] of runaways) {
  test(`a limit stops ${name}`, () =>
    assertRecovers(() => {
      const error = errorOf(() => render(template, inputs), PromptLimitError);
      assert.ok(error.message.includes(`\`${error.limit}\``));
      assert.equal(error.templatePath, "t.j2");
    }));
}

test("renders that nest without end", () =>
  assertRecovers(() => {
    const prompts = open("{{ again() }}");
    const again = () => prompts.render("t", { again });
    let error = errorOf(again);
    while (error.cause) error = error.cause;
    assert.equal(error.limit, "nesting");
  }));

test("a function that overflows the stack, and a render that starts with little of it", () =>
  assertRecovers(() => {
    const overflow = () => overflow() + 1;
    assert.ok(errorOf(() => render("{{ overflow() }}", { overflow })).cause instanceof RangeError);
    const prompts = open("{% for x in [1] %}{{ x | string }}{% endfor %}");
    const atTheBottom = () => {
      try {
        return atTheBottom();
      } catch {
        return prompts.render("t");
      }
    };
    assert.equal(atTheBottom(), "1");
  }));

/** Without limits, nothing stops this from asking for more memory than the wasm can have. */
const TRAP = "\n{{ 'x' | center(2000000000) }}";
const UNLIMITED = { limits: { steps: 2 ** 50, outputBytes: 2 ** 31 } };

test("after a trap, the same instance and all others work", () => {
  const prompts = createPrompts({ "trap.j2": TRAP, "t.j2": "fine" }, UNLIMITED);
  for (let round = 0; round < 20; round++) {
    assertRecovers(() => {
      prompts.render("t");
      const before = wasm.instances();
      const { limit, templatePath, line } = errorOf(() => prompts.render("trap"), PromptLimitError);
      assert.deepEqual([limit, templatePath, line], ["memory", "trap.j2", 2]);
      assert.equal(prompts.render("t"), "fine");
      assert.equal(wasm.instances(), before + 1, "it was a trap");
    });
  }
});

test("a trap in a nested render fails the outer one too, even if it is caught", () => {
  const prompts = createPrompts({ "trap.j2": TRAP, "t.j2": "a{{ f() }}b", "u.j2": "fine" }, UNLIMITED);
  const trap = () => prompts.render("trap");
  const seen = [];
  const catching = () => {
    seen.push(errorOf(trap, PromptLimitError).limit, prompts.render("u"));
    prompts.update({ "u.j2": "updated" });
    return "caught";
  };
  for (const f of [trap, catching])
    assertRecovers(() => assert.throws(() => prompts.render("t", { f }), PromptError));
  assert.deepEqual(seen, ["memory", "fine"]);
  assert.equal(prompts.render("u"), "updated");
});

test("errors that the caller's code throws do not wear an instance out", () => {
  const prompts = open("{% for i in [1] %}{{ fail() }}{% endfor %}");
  const fail = () => assert.fail("no");
  errorOf(() => prompts.render("t", { fail }));
  const before = wasm.instances();
  for (let round = 0; round < 2000; round++) errorOf(() => prompts.render("t", { fail }));
  assert.equal(prompts.render("t", { fail: () => 1 }), "1");
  assert.equal(wasm.instances(), before);
});
