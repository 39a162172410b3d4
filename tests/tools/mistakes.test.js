import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { check } from "../../pkg/tools.js";

const MACROS = '{% macro hi(name, tone) %}{{ name }}{{ tone or "" }}{% endmacro %}';
const FRAME = '{% block body %}{% role "user" %}{% endblock %}';

/** Each case is a tree or one template, and then the start of each finding. */
const CASES = {
  "a field of loop": [
    "{% for x in xs %}{{ loop.indx }}{{ loop.cycle(1) }}{% endfor %}{{ loop.other }}",
    "error unknown-name: a loop has no `indx` (did you mean `index`?)",
  ],
  "a name in an import": [
    { "a.j2": '{% from "m" import hi, bye %}', "_m.j2": MACROS },
    "error unknown-name: the imported file has no macro or variable `bye` (it has hi)",
  ],
  "arguments that are left out": [
    {
      "a.j2":
        '{% import "m" as m %}{{ m.hi() }}{{ m.hi(1) }}{{ s | replace("a") }}{{ n is divisibleby }}{{ range() }}{{ l | map }}',
      "_m.j2": MACROS,
    },
    "error missing-argument: `hi` needs the argument `name`",
    "error missing-argument: `replace` needs the argument `new`",
    "error missing-argument: `divisibleby` needs the argument `num`",
    "error missing-argument: `range` needs the argument `start`",
    "error missing-argument: `map` needs the argument `attribute`",
  ],
  "arguments that a method needs": [
    '---\ninputs: { s: string, o: object }\n---\n{% set l = [] %}{{ "a".replace("x") }}{{ s.startswith() }}{{ l.append() }}{{ {"a": 1}.get() }}{{ s.split() }}{{ l.pop() }}{{ o.count() }}',
    "error missing-argument: `replace` needs the argument `new`",
    "error missing-argument: `startswith` needs the argument `sub`",
    "error missing-argument: `append` needs the argument `item`",
    "error missing-argument: `get` needs the argument `key`",
  ],
  "a flag for truncate": [
    '{{ s | truncate(20, true) }}{{ truncate_words(s, 2, separator=false) }}{{ s | truncate(20, "") }}',
    "error likely-mistake: `truncate`: `omission` must be a string",
    "error likely-mistake: `truncate_words`: `separator` must be a string",
  ],
  "a flag that only an included file reads": [
    {
      "a.j2": '{% for x in xs %}{% set found = true %}{% endfor %}{% include "p" %}',
      "_p.j2": "{{ found }}",
    },
    "error likely-mistake: this `set` lasts for one round",
  ],
  "super() outside a block": ["{{ super() }}", "error misplaced-tag: `super()` works only in a block"],
  "JavaScript's methods": [
    '---\ninputs: { s: string, o: object }\n---\n{{ s.includes("a") }}{{ (o.a | lower).trim() }}{{ o.includes(1) }}{{ o.b.split(",").push(1) }}',
    "error unknown-name: this value has no method `includes` (use `item in value`)",
    "error unknown-name: this value has no method `trim` (use `| trim`)",
    "error unknown-name: this value has no method `push` (use `.append()`)",
  ],
  "tags in a verbatim file": [
    {
      "a.j2": '{% include "n.md" %}{% include "j.json" %}',
      "n.md": "Hi {{ name }}",
      "j.json": '{"a":{"b":1}}',
    },
    "warning likely-mistake: this file is included verbatim",
  ],
  "a header of comments": [
    "---\n# Rules\n---\nHi",
    "warning likely-mistake: the front matter holds only YAML comments",
  ],
  "a value in a header": [
    '---\nmodel: "{{ m }}"\n---\n',
    "warning likely-mistake: front matter is not rendered",
  ],
  "the findings below a bad header": [
    "---\na: [\n---\n{{ x | uper }}{{ trunctae(x) }}",
    "error header:",
    "error unknown-name: no filter",
    "error unknown-name: no function",
  ],
  "a method that is close to a function": [
    "{{ sender() }}",
    "warning unknown-name: no function is named `sender`",
  ],
  "a message tag in a block that is replaced": [
    { "a.system_prompt.j2": '{% extends "f" %}{% block body %}x{% endblock %}', "_f.j2": FRAME },
  ],
  "the same, brought back by super()": [
    { "a.system_prompt.j2": '{% extends "f" %}{% block body %}{{ super() }}{% endblock %}', "_f.j2": FRAME },
    "error misplaced-tag: `role` cannot be used in a system prompt",
  ],
};

function findings(tree, options) {
  return check(createPrompts(typeof tree === "string" ? { "a.j2": tree } : tree, options)).map(
    ({ severity, code, message, suggestion }) => `${severity} ${code}: ${message} (${suggestion})`,
  );
}

for (const [name, [tree, ...expected]] of Object.entries(CASES)) {
  test(name, () => {
    const starts = findings(tree).map((finding, index) => finding.slice(0, expected[index]?.length));
    assert.deepEqual(starts, expected);
  });
}

test("what a render refuses is an error, and a warning in jinja2 mode", () => {
  const partials = { "_f.j2": "{% block body %}{% endblock %}" };
  for (const template of [
    "${#a} {# b #}",
    "{% set n = 0 %}{% for x in xs %}{% set n = n + x %}{% endfor %}",
    "{{ {name: name} }}",
    '{% extends "_f.j2" %}{% block bdy %}{% endblock %}',
    '{% extends "_f.j2" %}text',
    '{% import "_f.j2" as f %}{{ f }}',
    "\n---\nmodel: a\n---\n",
    "H\0i\0",
  ]) {
    for (const [severity, options] of [["error"], ["warning", { jinja2: true }]]) {
      const found = findings({ ...partials, "a.j2": template }, options);
      assert.equal(found.filter((one) => one.startsWith(`${severity} likely-mistake`)).length, 1, template);
    }
  }
});

test("a forgotten quote or closer is marked where it opened", () => {
  for (const [template, expected] of [
    ["Hi {{ name\n\nand welcome.\n{{ more }}", "1:4 `{{` is never closed by `}}`"],
    ['{{ name\n- JSON: {"a": {"b": 1}}', "1:1 `{{` is never closed by `}}`"],
    ["{{ name\n- don't", "1:1 `{{` is never closed by `}}`"],
    ["{% if a\nText here\n{% endif %}", "1:1 `{%` is never closed by `%}`"],
    ['{% role "user"\nText\n{% cache %}', "1:1 `{%` is never closed by `%}`"],
    ['{{ a | default("x) }}\n\n{{ b | default("y") }}', "1:16 the string is never closed by a quote"],
    ['{% include "a %}\nSay "" twice.', "1:12 the string is never closed by a quote"],
    ['{{ "a }}\nText', "1:4 the string is never closed by a quote"],
    ["{{ 'a }}\nIt's {{ b }}", "1:4 the string is never closed by a quote"],
    ['{{ f("}}",\n  a b, {"c": 1}) }}', "2:5 unexpected identifier, expected `,`"],
  ]) {
    const [{ line, column, message }] = check(createPrompts({ "a.j2": template }));
    assert.equal(`${line}:${column} ${message.replace("syntax error: ", "")}`, expected, template);
  }
});

test("a syntax error has its reason without the label", () => {
  const findings = (tree) => check(createPrompts(tree)).map(({ message, reason }) => [message, reason]);
  assert.deepEqual(
    findings({ "a.j2": "{{ a && b }}", "b.j2": "{{ b | uper }}" }).map(([, reason]) => reason),
    ["Jinja has no `&&`", undefined],
  );
  const [[message, reason]] = findings({ "a.j2": "", "a.prompt+fr.j2": "{% endif %}" });
  assert.equal(message, `syntax error: ${reason}`);
});
