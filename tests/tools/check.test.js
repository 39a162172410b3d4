import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { check } from "../../pkg/tools.js";

function report(tree, checkOptions, options) {
  return check(createPrompts(tree, options), checkOptions).map(
    ({ path, line, column, severity, code, message, suggestion }) =>
      `${path}:${line}:${column} ${severity} ${code}: ${message} (${suggestion})`,
  );
}

const CASES = {
  "a clean tree": [
    { "a.j2": '{% if x %}{% include "a" %}{% endif %}{% include "p" %}', "_p.j2": "{{ x | upper }}" },
  ],
  "a syntax error": [
    { "a.j2": "one\n{{ x + }}" },
    "a.j2:2:8 error syntax: syntax error: unexpected end of variable block (check the tag here; to print it as text, wrap it in {% raw %} and {% endraw %})",
  ],
  "a bad header": [
    { "a.j2": "---\ninputs:\n  n: { typ: string }\n---\n" },
    "a.j2:3:3 error header: `n`: a declaration has no `typ`, only type, enum, default, optional, description, items, properties, required (did you mean `type`?)",
  ],
  "every unknown name, in branches that may never run": [
    {
      "a.j2":
        '{% if x %}{{ x | uper }}{% include "itme" %}{% endif %}\n{{ x is defind }}{{ trunctae(x) }}{% include "item" %}',
      "_item.j2": "",
    },
    "a.j2:1:18 error unknown-name: no filter is named `uper` (did you mean `upper`?)",
    "a.j2:1:36 error missing-partial: no partial is named 'itme' (did you mean `item`?)",
    "a.j2:2:9 error unknown-name: no test is named `defind` (did you mean `defined`?)",
    "a.j2:2:21 error unknown-name: no function is named `trunctae` (did you mean `truncate`? If an input supplies it, declare it in `inputs`)",
  ],
  "a missing file in render(), a list or a choice": [
    {
      "a.j2":
        '{{ render("nope") }}{% include ["no", "none"] %}{% include "p" if x else "gone" %}\n' +
        '{% include ["no", "p"] %}{% include ["no", "none"] ignore missing %}{% include [x, "no"] %}',
      "_p.j2": "",
    },
    "a.j2:1:11 error missing-partial: no partial is named 'nope' (add the file, or correct its name)",
    "a.j2:1:32 error missing-partial: no partial is named 'no' (add the file, or correct its name)",
    "a.j2:1:74 error missing-partial: no partial is named 'gone' (add the file, or correct its name)",
  ],
  "names in a filter's arguments, and null": [
    {
      "a.j2":
        '{{ l | map("uper") | select("evn") | selectattr("a", "eqq", 1) | map("upper") | map(attribute="a") }}\n' +
        "{{ s | truncate(lenght=3) }}{{ s == null }}{% set unused = null %}",
    },
    "a.j2:1:12 error unknown-name: no filter is named `uper` (did you mean `upper`?)",
    "a.j2:1:29 error unknown-name: no test is named `evn` (did you mean `even`?)",
    "a.j2:1:54 error unknown-name: no test is named `eqq` (did you mean `eq`?)",
    "a.j2:2:24 error unknown-name: `truncate`: it has no option `lenght` (did you mean `length`?)",
    "a.j2:2:37 error unknown-name: `null` is missing (Jinja has no `null`, so write `none`)",
  ],
  "a call that an input has to supply": [
    {
      "a.j2": "{{ formatted_content() }}",
      "b.j2": "---\ninputs:\n  formatted_content:\n---\n{{ formatted_content() }}",
    },
    "a.j2:1:4 warning unknown-name: no function is named `formatted_content`, so an input must supply it (declare it in `inputs`, or add it to `globals`)",
  ],
  "a name clash": [
    { "a.j2": "", "a.prompt.jinja": "", "a.system_prompt.j2": "" },
    "a.prompt.jinja:1:1 error name-clash: 'a.j2' and 'a.prompt.jinja' have the same name (rename or remove one)",
  ],
  "a cycle with no way out": [
    { "a.j2": '{% include "p" %}', "_p.j2": '{{ render("q") }}', "_q.j2": 'x {% include "p" %}' },
    "_q.j2:1:14 error include-cycle: this never ends: _p.j2 → _q.j2 → _p.j2 (put it inside an `if` or a loop)",
  ],
  "a message tag in a system prompt": [
    { "a.system_prompt.j2": '{% cache %}{% include "p" %}', "_p.j2": '{% role "user" %}' },
    "_p.j2:1:4 error misplaced-tag: `role` cannot be used in a system prompt (move it to the prompt)",
  ],
  "a system role after text, and beside a template": [
    { "a.j2": 'Hi\n{% role "system" %}', "b.j2": '{% role "system" %}', "b.system_prompt.j2": "" },
    'a.j2:2:4 error misplaced-tag: `role "system"` must open the prompt (move it before all text and other message tags)',
    "b.j2:1:4 error misplaced-tag: `role \"system\"` competes with 'b.system_prompt.j2' (keep one of them)",
  ],
  "an unused partial, but not an overridden one": [
    [
      { "_tone.j2": "", "_old.j2": "" },
      { "a.j2": '{% include "tone" %}', "_tone.j2": "" },
    ],
    "_old.j2:1:1 warning unused-partial: no prompt uses this partial (include it or delete it)",
  ],
  "partials behind a computed name": [{ "a.j2": '{% include "lang/" ~ code %}', "lang/_en.j2": "" }],
  "a partial that no computed name can mean": [
    {
      "a.j2": '{% include "lang/" ~ code %}',
      "lang/_en.j2": '{% include "p" %}',
      "_p.j2": "",
      "_old.j2": "",
    },
    "_old.j2:1:1 warning unused-partial: no prompt uses this partial (include it or delete it)",
  ],
  "partials behind a name of which nothing is written": [{ "a.j2": "{% include name %}", "_p.j2": "" }],
  "declared and used inputs that disagree": [
    { "a.j2": '---\ninputs:\n  topic: string\n---\n{% include "p" %}', "_p.j2": "{{ topik }}" },
    "a.j2:3:3 warning unused-input: the input `topic` is declared but never used (use it or remove it)",
  ],
};

for (const [name, [tree, ...expected]] of Object.entries(CASES)) {
  test(name, () => assert.deepEqual(report(tree), expected));
}

test("an input that a header leaves out is a warning only if strict", () => {
  const tree = {
    "a.j2": '---\ninputs:\n  topic: string\n---\n{{ topic }}{% include "p" %}',
    "_p.j2": "{{ topik }}",
  };
  assert.deepEqual(report(tree), []);
  assert.deepEqual(report(tree, { strict: true }), [
    "_p.j2:1:4 warning undeclared-input: the input `topik` is not declared in 'a.j2' (did you mean `topic`?)",
  ]);
});

test("a message tag in a partial whose text is captured", () => {
  const [found] = check(createPrompts({ "a.j2": '{{ render("p") }}', "_p.j2": "\n  {% cache %}" }));
  assert.deepEqual(
    [found.code, found.path, found.excerpt],
    ["misplaced-tag", "_p.j2", "  2 |   {% cache %}\n    |      ^^^^^"],
  );
});

test("the caller's filters and globals are known", () => {
  assert.deepEqual(
    report({ "a.j2": "{{ today() | shout }}" }, {}, { filters: { shout: String }, globals: { today: Date } }),
    [],
  );
});

test("examples that fail, and examples of nothing", () => {
  const examples = { a: { good: { name: "x" }, bad: { nmae: "x" } }, gone: { any: {} } };
  assert.deepEqual(report({ "a.j2": "{{ name }}" }, { examples }), [
    "a.j2:1:4 error failing-example: the example \"bad\" of 'a' fails: `name` is missing (did you mean `nmae`?)",
    "gone.examples.json:1:1 error failing-example: the example \"any\" of 'gone' fails: No prompt is named 'gone' (the nearest is 'a')",
  ]);
});

test("paths narrows the report", () => {
  assert.deepEqual(
    check(createPrompts({ "a.j2": "{{", "b.j2": "{{" }), { paths: ["b.j2"] }).map(({ path }) => path),
    ["b.j2"],
  );
});
