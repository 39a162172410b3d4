// `check` holds templates to their declarations. tests/libraries/check.test.js does the same with real schemas.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { check, inspect, sampleInputs } from "../../pkg/tools.js";

const HEADER = `---
inputs:
  plan: { enum: [free, enterprise] }
  tone: { type: string, optional: true }
  style: { type: string, default: dry }
  extra: object
  list: array
  due: date
  roles: { type: array, items: { enum: [admin, guest] } }
  customer:
    type: object
    properties:
      name: string
      vip: boolean
      address: { type: object, optional: true, properties: { city: string } }
  docs:
    type: array
    items: { type: object, properties: { title: string, kind: { enum: [link, file] }, note: { optional: true } } }
---
`;

function findings(tree, options) {
  return check(createPrompts(tree), options).filter(({ code }) => !code.startsWith("unused-"));
}

const brief = (body, others) =>
  findings({ "t.j2": HEADER + body, ...others }).map(({ severity, message }) => `${severity}: ${message}`);
const placed = (tree, options) =>
  findings(tree, options).map(
    ({ path, line, column, severity, code, suggestion }) =>
      `${path}:${line}:${column} ${severity} ${code}: ${suggestion}`,
  );

const NO_VIP = "error: `customer` has no field `isVip`";
const NO_TITLE = "error: `docs[]` has no field `titel`";
const NO_PLAN = "error: `plan` is never 'enterprize'";
const BARE_TONE = "warning: `tone` is optional, but is printed with no guard";

const FAULTS = [
  [NO_VIP, "{% if customer.isVip %}{{ customer.isVip }}{{ customer.isVip.since }}{% endif %}"],
  [NO_VIP, '{{ customer["isVip"] | default(1) }}'],
  [NO_VIP, '{{ customer.get("isVip") }}'],
  [NO_VIP, "{% set c = customer %}{{ 1 if c.isVip is defined }}"],
  [NO_VIP, "{% macro m(c) %}{{ c.isVip }}{% endmacro %}{{ m(customer) }}{{ m(customer) }}"],
  [NO_VIP, '{% include "p" %}{% include "p" %}', { "_p.j2": "{{ customer.isVip }}" }],
  [NO_VIP, '{{ render("p", c=customer) }}', { "_p.j2": "{% if c.isVip %}{% endif %}" }],
  [NO_VIP, '{% extends "p" %}', { "_p.j2": "{% block a %}{{ customer.isVip }}{% endblock %}" }],
  [NO_TITLE, "{% for doc in docs %}{{ doc.titel }}{% endfor %}"],
  [NO_TITLE, "{{ docs[0].titel }}"],
  [NO_TITLE, "{{ (docs | first).titel }}"],
  [NO_TITLE, '{{ docs | map(attribute="titel") | join }}'],
  [NO_TITLE, '{{ docs | selectattr("titel") | list | length }}'],
  [NO_TITLE, '{% for doc in docs | sort(attribute="titel") %}{% endfor %}'],
  [NO_TITLE, '{% for kind, group in docs | groupby("kind") %}{{ group[0].titel }}{% endfor %}'],
  ["error: `docs` is of type array, so it has no field `title`", "{{ docs.title }}"],
  [NO_PLAN, '{% if plan == "enterprize" %}{% endif %}'],
  [NO_PLAN, '{% if "enterprize" != plan %}{% endif %}'],
  [NO_PLAN, '{% if plan in ["free", "enterprize"] %}{% endif %}'],
  [NO_PLAN, '{% set paid = ["enterprize"] %}{% if plan not in paid %}{% endif %}'],
  [NO_PLAN, '{% if plan is eq("enterprize") %}{% endif %}'],
  [NO_PLAN, '{% if plan | default("free") == "enterprize" %}{% endif %}'],
  ["error: `docs[].kind` is never 'lnk'", '{{ docs | selectattr("kind", "eq", "lnk") | list | length }}'],
  ["error: `roles` never holds 'admn'", '{% if "admn" in roles %}{% endif %}'],
  ["error: the loop is over `style`, which is of type string", "{% for s in style %}{{ s.a }}{% endfor %}"],
  [BARE_TONE, "{{ tone }}"],
  [BARE_TONE, "{{ truncate(tone) }}"],
  [BARE_TONE, '{{ "a " ~ tone | upper }}'],
  [BARE_TONE, "{% if tone %}{% else %}{{ tone }}{% endif %}"],
  [BARE_TONE, "{% if tone %}{% endif %}{{ tone }}"],
  [BARE_TONE, "{% if tone or style %}{{ tone }}{% endif %}"],
  [BARE_TONE, '{% if tone != "dry" %}{{ tone }}{% endif %}'],
  [BARE_TONE, "{{ tone if style }}"],
  [BARE_TONE, "{% macro m(t) %}{{ t }}{% endmacro %}{{ m(style) }}{{ m(tone) }}"],
  [BARE_TONE, '{{ content_tag("a", tone) }}'],
  [BARE_TONE, "{{ tone | date }}"],
  [
    "warning: `docs[].note` is optional, but is used with no guard",
    "{% for d in docs if d.note == 1 %}{% endfor %}",
  ],
  ["warning: `customer.address` is optional, but is read from with no guard", "{{ customer.address.city }}"],
];

for (const [expected, body, others] of FAULTS) {
  test(`finds ${body}`, () => assert.deepEqual(brief(body, others), [expected]));
}

const SOUND = [
  ['{% for d in docs %}{% if "note" in d %}{{ d.note }}{% endif %}{% endfor %}{{ list.total }}'],
  ["{% set has_tone = tone is present %}{% if has_tone %}{{ tone }}{% endif %}"],
  ["{% if tone %}{{ tone }}{% endif %}{{ style }}{{ tone if tone }}{{ tone and tone | upper }}"],
  ['{{ tone or "a" }}{{ tone | default("a") | upper }}{% set t = tone or "a" %}{{ t }}'],
  ["{% if tone is defined %}{{ tone }}{% endif %}{% if tone is present %}{{ tone }}{% endif %}"],
  ["{% if tone is not none %}{{ tone }}{% endif %}{% if tone != none %}{{ tone }}{% endif %}"],
  [
    "{% if not tone %}{% else %}{{ tone }}{% endif %}{% if tone is blank %}{% elif style %}{{ tone }}{% endif %}",
  ],
  ['{% if style and tone %}{{ tone }}{% endif %}{% if tone == "a" or tone == "b" %}{{ tone }}{% endif %}'],
  ["{% if tone | length > 0 %}{{ tone }}{% endif %}{% if tone | trim %}{{ tone }}{% endif %}"],
  ['{% if not tone %}{% set tone = "a" %}{% endif %}{{ tone }}'],
  ['{% if not tone %}{{ raise_exception("no") }}{% endif %}{{ tone }}'],
  ["{% for d in docs %}{% if not d.note %}{% continue %}{% endif %}{{ d.note }}{% endfor %}"],
  ["{% for d in docs if d.note %}{{ d.note }}{% endfor %}"],
  ['{% for d in docs | selectattr("note") %}{{ d.note }}{% endfor %}'],
  ['{% if tone %}{% include "p" %}{% endif %}', { "_p.j2": "{{ tone }}" }],
  ["{% macro m(t) %}{{ t }}{% endmacro %}{% if tone %}{{ m(tone) }}{% endif %}"],
  ['{{ customer.address.city | default("") }}{{ customer.address and customer.address.city }}'],
  ["{{ docs.length }}{{ docs.size }}{{ style.length }}{{ style.strip() }}{{ customer.greet().text }}"],
  [
    "{{ extra.any.thing }}{{ list[0].any }}{{ undeclared.any }}{% for k, v in customer.items() %}{{ k }}{% endfor %}",
  ],
  [
    '{% set p = plan %}{% if tone %}{% set p = "trial" %}{% endif %}{{ p == "trial" }}{{ plan | upper == "FREE" }}',
  ],
  ['{{ plan in "free or not" }}{{ "ree" in plan }}{% for c in style | list %}{{ c }}{% endfor %}'],
  ["{% macro m(x) %}{{ x.title or x.name }}{% endmacro %}{{ m(customer) }}{{ m(docs[0]) }}"],
  [
    "{% macro m(x) %}{% if x is string %}{{ x }}{% else %}{% for y in x %}{% endfor %}{% endif %}{% endmacro %}{{ m(style) }}",
  ],
];

for (const [body, others] of SOUND) {
  test(`accepts ${body}`, () => assert.deepEqual(brief(body, others), []));
}

const user = (fields, body) =>
  `---\ninputs:\n  user: { type: object, properties: { ${fields} } }\n---\n${body}`;
const INCLUDE = '{% include "p" %}';

test("a finding is where it happens, once, with a suggestion", () => {
  const prompt = user("vip: boolean", INCLUDE);
  const tree = { "a.j2": prompt, "b.j2": prompt, "_p.j2": "\n{% if user.isVip %}{% endif %}" };
  const expected = ["_p.j2:2:7 error unknown-field: did you mean `vip`?"];
  assert.deepEqual(placed(tree), expected);
  assert.deepEqual(placed(tree, { paths: ["_p.j2"] }), expected);
  assert.deepEqual(placed(tree, { paths: ["a.j2"] }), []);
});

test("a shared partial may test for what only one prompt has, but not print it", () => {
  const tree = { "a.j2": user("vip: boolean", INCLUDE), "b.j2": user("name: string", INCLUDE) };
  assert.deepEqual(placed({ ...tree, "_p.j2": "{% if user.name %}{{ user.name }}{% endif %}" }), []);
  assert.deepEqual(placed({ ...tree, "_p.j2": "{{ user.name }}" }), [
    "_p.j2:1:4 error unknown-field: declare it, or use one of `vip`",
  ]);
});

test("a partial that an undeclared prompt shares has only its likely slips reported", () => {
  const partial = "{% if user.isVip or user.age %}{% endif %}";
  assert.deepEqual(placed({ "a.j2": user("vip: boolean", INCLUDE), "b.j2": INCLUDE, "_p.j2": partial }), [
    "_p.j2:1:7 warning unknown-field: did you mean `vip`?",
  ]);
});

test("a system prompt is held to its prompts' declarations with warnings", () => {
  const tree = {
    "a.j2": user("vip: boolean", ""),
    "a.system_prompt.j2": "{% if user.isVip %}{{ own }}{% endif %}",
  };
  assert.deepEqual(placed(tree), ["a.system_prompt.j2:1:7 warning unknown-field: did you mean `vip`?"]);
  const shared = { "a.j2": tree["a.j2"], "_default.system_prompt.j2": tree["a.system_prompt.j2"] };
  assert.deepEqual(placed(shared), [
    "_default.system_prompt.j2:1:7 warning unknown-field: did you mean `vip`?",
  ]);
  assert.deepEqual(placed({ ...shared, "b.j2": user("isVip: boolean", "") }), []);
});

test("with nothing declared, a tested name is held to the examples", () => {
  const tree = {
    "t.j2": "{% if user.isVip or isLate or other %}{% endif %}\n{% for d in docs if d.hidden %}{% endfor %}",
  };
  const one = { user: { vip: true }, is_late: true, docs: [{}, { hiden: true }] };
  assert.deepEqual(placed(tree, { examples: { t: { one } } }), [
    "t.j2:1:7 warning unknown-field: did you mean `vip`?",
    "t.j2:1:21 warning unknown-field: did you mean `is_late`?",
    "t.j2:2:21 warning unknown-field: did you mean `hiden`?",
  ]);
  const two = { user: { isVip: false }, isLate: false, docs: [{ hidden: false }] };
  assert.deepEqual(placed(tree, { examples: { t: { one, two } } }), []);
});

test("a flag is not taken for the value that it is about", () => {
  const tree = { "t.j2": "{% if has_docs %}!{% endif %}{{ docs }}" };
  assert.deepEqual(placed(tree, { examples: { t: { one: { docs: "a" } } } }), []);
});

test("inspect has the nested types, and their samples pass", () => {
  const prompts = createPrompts({ "t.j2": `${HEADER}{{ customer.address.city }} {{ docs[1].kind }}` });
  const { inputs } = inspect(prompts, "t");
  const { address, vip } = inputs.fields.customer.fields;
  assert.deepEqual([vip.type, vip.declared, vip.required, address.required], ["boolean", true, true, false]);
  assert.deepEqual(inputs.fields.docs.items.fields.kind.enum, ["link", "file"]);
  assert.equal(prompts.render("t", sampleInputs(inputs)), "[city] file");
});

test("an enum keeps its declared type and its null", () => {
  const prompts = createPrompts({ "t.j2": "---\ninputs:\n  n: { type: integer, enum: [1, null] }\n---\n" });
  const { n } = inspect(prompts, "t").inputs.fields;
  assert.deepEqual([n.type, n.enum, n.required], ["integer", [1, null], true]);
});
