// The caller's own functions: filters, globals, getters and methods.

import assert from "node:assert/strict";
import { test } from "node:test";

import { errorOf, open, reasonOf, render } from "./one-template.js";

/** The arguments that `spy`, as a filter and as a global, got from a template. */
function argumentsFrom(template, inputs) {
  let got;
  const spy = (...given) => ((got = given), "");
  render(template, inputs, { filters: { spy }, globals: { spy } });
  return got;
}

test("functions get the very objects that were passed in", () => {
  const values = [
    {},
    [],
    new Map(),
    new Set([1]),
    new Date(0),
    new (class {})(),
    new Uint8Array(1),
    [1].values(),
  ];
  const routes = [
    "{{ x | spy }}",
    "{{ spy(x) }}",
    "{{ spy(o.x) }}",
    "{{ xs | first | spy }}",
    "{{ xs | map('spy') | join }}",
    "{% for i in xs %}{{ spy(i) }}{% endfor %}",
    "{% macro m(v) %}{{ spy(v) }}{% endmacro %}{{ m(x) }}",
    "{{ spy(none | default(x)) }}",
  ];
  for (const x of values) {
    const inputs = { x, o: { x }, xs: [x] };
    for (const route of routes) assert.equal(argumentsFrom(route, inputs)[0], x, route);
    const [[inList], { key }] = argumentsFrom("{{ spy([x], key=x) }}", inputs);
    assert.ok(inList === x && key === x);
  }
});

test("scalars arrive as they were passed in", () => {
  for (const x of [null, true, 1, 1.5, 2 ** 60, NaN, "é", 2n ** 64n, 10n ** 60n]) {
    assert.deepEqual(argumentsFrom("{{ x | spy }}", { x }), [x]);
  }
});

test("keyword arguments are one trailing object, and literals are plain data", () => {
  assert.deepEqual(argumentsFrom("{{ 1 | spy(none, [2.5], {'a': (3,)}, b=true, c='d') }}"), [
    1,
    null,
    [2.5],
    { a: [3] },
    { b: true, c: "d" },
  ]);
  assert.deepEqual(argumentsFrom("{{ spy() }}"), []);
  assert.deepEqual(Object.keys(argumentsFrom("{{ spy(__proto__={'a': 1}) }}")[0]), ["__proto__"]);
});

test("a missing value never reaches a function", () => {
  for (const use of ["no | spy", "1 | spy(no)", "spy(no)", "spy(a=no)", "spy([no])"]) {
    assert.equal(
      reasonOf(() => argumentsFrom(`{{ ${use} }}`)),
      "`no` is missing",
      use,
    );
  }
});

test("a result is a value like any other", () => {
  const options = { filters: { wrap: (value) => new Map([["value", value]]), nothing: () => {} } };
  assert.equal(render("{{ (1 | wrap).value }} {{ 1 | nothing | default(2) }}", {}, options), "1 2");
  assert.match(
    reasonOf(() => render("{{ 1 | nothing }}", {}, options)),
    /missing/,
  );
});

test("a filter replaces a built-in one, in a filter block too", () => {
  const options = { filters: { upper: (text) => `<${text}>` } };
  assert.equal(render("{{ 'a' | upper }}{% filter upper %}b{% endfilter %}", {}, options), "<a><b>");
});

test("a callable input hides a function of its name, and never a filter", () => {
  const template = "{{ squish(' a ') }} {{ ' a ' | squish }} {{ render('t') }}";
  const options = { globals: { squish: () => "global", render: () => "global" } };
  assert.equal(render(template, { squish: () => "input", render: () => "input" }, options), "input a input");
  assert.equal(render(template, {}, options), "global a global");
  assert.equal(render("{{ squish(' a ') }}", { squish: "data" }), "a");
});

test("`cause` is the very value that was thrown", () => {
  const hostile = new Proxy({}, { get: () => assert.fail("unreadable") });
  for (const thrown of [new TypeError("no"), "text", 0, null, undefined, { class: "PromptError" }, hostile]) {
    const fail = () => {
      throw thrown;
    };
    const inputs = {
      fail,
      o: Object.defineProperty({}, "getter", { get: fail, enumerable: true }),
      text: new (class {
        toString = fail;
      })(),
      json: { toJSON: fail },
      list: { [Symbol.iterator]: fail },
    };
    const uses = [
      "fail()",
      "1 | fail",
      "[1] | map('fail') | list",
      "o.getter",
      "o.getter | default(1)",
      "o.getter is defined",
      "o",
      "o | items",
      "o == {'getter': 1}",
      "[o] | sort(attribute='getter')",
      "text",
      "json | tojson",
      "list | join",
      "1 in list",
      "1 if list",
    ];
    for (const use of uses) {
      const error = errorOf(() => render(`a\n{{ ${use} }}`, inputs, { filters: { fail } }));
      assert.ok(Object.hasOwn(error, "cause") && error.cause === thrown, use);
      assert.equal(error.line, 2, use);
    }
  }
});

test("what a getter throws is named, at the getter, through includes and macros", () => {
  const prompts = open('{% include "p" %}');
  prompts.update({ "_p.j2": "{% macro m() %}{{ user.name }}{% endmacro %}{{ m() }}" });
  const user = {
    get name() {
      throw new RangeError("not loaded\nsecond line");
    },
  };
  assert.equal(
    errorOf(() => prompts.render("t", { user })).message,
    [
      "Error rendering prompt template '_p.j2' at 1:19: `user.name`: threw RangeError: not loaded",
      "  1 | {% macro m() %}{{ user.name }}{% endmacro %}{{ m() }}",
      "    |                   ^^^^^^^^^",
      "  from 't.j2'",
    ].join("\n"),
  );
});

test("an error that nothing of the caller's threw has no cause", () => {
  assert.ok(!("cause" in errorOf(() => render("{{ no }}"))));
});

test("history keeps the caller's own objects, and media takes a URL object", () => {
  class Turn {
    get role() {
      return "assistant";
    }
  }
  const turns = [new Turn(), Object.freeze({ role: "user" })];
  const inputs = { turns: new Set(turns), url: new URL("https://example.com/a.png") };
  const { messages } = open("{% history turns %}{% cache %}{% media url %}").renderMessages("t", inputs);
  assert.ok(messages[0].raw === turns[0] && messages[1].raw === turns[1]);
  assert.deepEqual(messages, [
    { role: "assistant", raw: turns[0] },
    { role: "user", raw: turns[1], cache: true },
    { role: "user", content: [{ type: "media", url: "https://example.com/a.png" }] },
  ]);
});

test("what `int` makes of a text or a float reaches a function as a number", () => {
  assert.deepEqual(argumentsFrom("{{ spy('5' | int, 2.5 | int, 'ff' | int(base=16)) }}"), [5, 2, 255]);
});
