import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createPrompts } from "../../pkg/index.js";
import { inspect, sampleInputs } from "../../pkg/tools.js";

/** A shape in one line: `name?` is optional, `{…}` holds fields, `[…]` items, `<…>` values and `(…)` a result. */
function brief({ fields, items, values, returns }) {
  const field = ([name, shape]) => `${name}${shape.required ? "" : "?"}${brief(shape)}`;
  return [
    fields && `{${Object.entries(fields).map(field).join(" ")}}`,
    items && `[${brief(items)}]`,
    values && `<${brief(values)}>`,
    returns && `(${brief(returns)})`,
  ].join("");
}

const PARTIALS = {
  "_row.j2": "{{ row.title }} {{ footer }}",
  "_macros.j2": "{% macro card(item, note) %}{{ item.name }}{% if note %}{{ note }}{% endif %}{% endmacro %}",
  "_base.j2": "{{ head }}{% block body %}{{ fallback }}{% endblock %}",
  "_node.j2": '{{ node.name }}{% for node in node.children %}{% include "node" %}{% endfor %}',
};

const SHAPES = {
  "{{ user.address.city }} {{ user['name'] }}": "{user{address{city} name}}",
  "{% if tone %}{{ tone }}{% endif %}{{ size | default(3) }}": "{tone? size?}",
  "{{ user.team.name | default(1) }}": "{user?{team?{name?}}}",
  "{% if user %}{{ user.name }} {{ greeting }}{% endif %}": "{user?{name} greeting?}",
  "{% if not user %}anon{% else %}{{ user.name }}{% endif %}": "{user?{name}}",
  "{% if user and user.plan %}{{ user.plan.name }}{% endif %}": "{user?{plan?{name}}}",
  "{% if user and loud %}{{ user.name }}{% endif %}": "{user?{name?} loud?}",
  "{% if a %}{{ both }} {{ one }}{% else %}{{ both }}{% endif %}": "{a? both one?}",
  "{{ a.x if a is defined else b }}": "{a?{x} b?}",
  "{{ a or b }}": "{a? b?}",
  "{% for doc in docs %}{{ doc.title }} {{ loop.index }} {{ prefix }}{% endfor %}": "{docs[{title}] prefix?}",
  '{% for d in docs %}{% if d.kind == "link" %}{{ d.url }}{% endif %}{% endfor %}': "{docs[{kind url?}]}",
  "{% for d in docs if d.shown %}{{ d.title }}{% endfor %}": "{docs[{shown? title?}]}",
  "{% for d in docs %}{% if d.skip %}{% continue %}{% endif %}{{ d.title }}{% endfor %}":
    "{docs[{skip? title?}]}",
  "{% for d in docs %}{{ d.title }}{% break %}{% endfor %}": "{docs[{title?}]}",
  "{% for d in docs[1:] %}{{ d.title }}{% endfor %}{{ docs[0].id }}": "{docs[{title? id?}]}",
  "{% for key, fact in facts.items() %}{{ key }} {{ fact.text }}{% endfor %}": "{facts<{text}>}",
  '{{ docs | map(attribute="author.name") | join }}': "{docs[{author{name}}]}",
  '{% for a in docs | sort(attribute="rank") | map(attribute="author") %}{{ a.name }}{% endfor %}':
    "{docs[{rank author{name}}]}",
  '{% for d in docs | selectattr("shown") %}{{ d.title }}{% endfor %}': "{docs[{shown? title?}]}",
  "{% set who = order.customer %}{{ who.name }}": "{order{customer{name}}}",
  "{% if a %}{% set x = 1 %}{% endif %}{{ x }}": "{a? x?}",
  "{% if a %}{% set x = 1 %}{% else %}{% set x = 2 %}{% endif %}{{ x }}": "{a?}",
  "{{ order.total() }} {{ now().year }} {{ name.strip() }} {{ tags.length }}":
    "{order{total()} now({year}) name tags}",
  '{% for row in rows %}{% include "row" %}{% endfor %}': "{rows[{title}] footer?}",
  '{{ render("row", row=first) }}': "{first{title} footer}",
  '{% import "macros" as m %}{{ m.card(product, remark) }}': "{product{name} remark?}",
  '{% from "macros" import card %}{{ card(item=product) }}': "{product{name}}",
  "{% macro box() %}{{ caller(inner) }}{% endmacro %}{% call(it) box() %}{{ it.id }}{% endcall %}":
    "{inner{id}}",
  "{% macro unused() %}{{ never }}{% endmacro %}": "{}",
  '{% extends "base" %}{% block body %}{{ own }}{% endblock %}': "{head own}",
  '{% extends "base" %}{% block body %}{{ super() }}{% endblock %}': "{head fallback}",
  '{% include "node" %}': "{node{name children[]}}",
  "{{ shop }} {{ range(n) | join }}": "{n}",
  "---\ninputs:\n  a: { default: 1 }\n  b: string\n---\n{{ a }}": "{a? b}",
  "{% history turns %}{% media url %}": "{turns[{role?}] url}",
};

const open = (template) => createPrompts({ ...PARTIALS, "t.j2": template }, { globals: { shop: "A" } });

for (const [template, expected] of Object.entries(SHAPES)) {
  test(template, () => {
    const prompts = open(template);
    const { inputs } = inspect(prompts, "t");
    assert.equal(brief(inputs), expected);
    prompts.renderMessages("t", sampleInputs(inputs));
  });
}

test("a tested value is a boolean only if nothing but its truth is used", () => {
  const types = {
    '{{ x | content_tag("n") }}': "string",
    '{{ content_tag("n", x) }}': "string",
    "{{ x | string }}": "string",
    "{{ x.length }}": "array",
    '{{ "a" in x }}': "array",
    "{{ x | tojson }}": "any",
    "{{ x | mine }}": "any",
    "{{ mine(x) }}": "any",
    "{{ x[:3] | mine }}": "any",
    '{{ [x, "a"] | join }}': "any",
    '{{ {"a": x} | tojson }}': "any",
    "{{ x in known }}": "any",
    "{% macro m(a) %}{{ a | mine }}{% endmacro %}{{ m(x) }}": "any",
    yes: "boolean",
    "{{ rows | sort(reverse=x) | join }}": "boolean",
    "{% set y = x | default(false) %}{{ 1 if y }}": "boolean",
    "{% macro m(a) %}{{ 1 if a }}{% endmacro %}{{ m(x) }}": "boolean",
  };
  const options = { filters: { mine: String }, globals: { mine: String } };
  const typeIn = (body) =>
    inspect(createPrompts({ "t.j2": `{% if x %}${body}{% endif %}` }, options), "t").inputs.fields.x.type;
  assert.deepEqual(Object.fromEntries(Object.keys(types).map((body) => [body, typeIn(body)])), types);
});

test("a sample history is a conversation", () => {
  assert.deepEqual(sampleInputs(inspect(open("{% history turns %}"), "t").inputs).turns, [
    { role: "user", content: "[content]" },
    { role: "assistant", content: "[content]" },
  ]);
});

test("a computed include leaves the shape open", () => {
  assert.deepEqual(
    ['{% include "parts/" ~ kind %}', '{% include "row" if wide else "node" %}'].map(
      (t) => inspect(open(t), "t").inputs.open,
    ),
    [true, undefined],
  );
});

test("lenient Jinja2 needs only what it looks into", () => {
  const prompts = createPrompts({ "t.j2": "{{ a }} {{ b.c }}" }, { jinja2: true });
  assert.equal(brief(inspect(prompts, "t").inputs), "{a? b{c?}}");
});

test("no render gets by without an input that is called required", () => {
  const path = fc.constantFrom("a", "b", "a.x", "b.y", "a.x.z", "it", "it.x");
  const test = fc.tuple(
    fc.constantFrom("", "not "),
    path,
    fc.constantFrom("", " is defined", " and b", " or a"),
  );
  const { body } = fc.letrec((tie) => ({
    body: fc.array(tie("statement"), { maxLength: 3 }).map((statements) => statements.join("")),
    statement: fc.oneof(
      { maxDepth: 3 },
      fc.tuple(path, fc.constantFrom("", " | default(1)", " or 1")).map((parts) => `{{ ${parts.join("")} }}`),
      path.map((value) => `{% set it = ${value} %}`),
      fc
        .tuple(test, tie("body"), tie("body"))
        .map(([t, yes, no]) => `{% if ${t.join("")} %}${yes}{% else %}${no}{% endif %}`),
      tie("body").map((inner) => `{% for it in list %}${inner}{% endfor %}`),
    ),
  }));
  const object = (fields) =>
    fc.record(fields, { requiredKeys: [] }).map((made) => ({ ...made, filled: true }));
  const leaf = fc.constantFrom("", "text");
  const inputs = object({
    a: object({ x: object({ z: leaf }) }),
    b: object({ y: leaf }),
    it: object({ x: leaf }),
    list: fc.array(object({ x: leaf }), { maxLength: 2 }),
  });
  const fits = ({ fields = {}, items }, value) =>
    Object.entries(fields).every(([name, field]) =>
      value[name] === undefined ? !field.required : !value[name] || fits(field, value[name]),
    ) &&
    (!items || value.every((item) => fits(items, item)));

  let rendered = 0;
  const property = fc.property(body, fc.array(inputs, { minLength: 8 }), (template, attempts) => {
    const prompts = open(template);
    const shape = inspect(prompts, "t").inputs;
    for (const attempt of attempts) {
      try {
        prompts.render("t", attempt);
      } catch {
        continue;
      }
      rendered++;
      assert.ok(fits(shape, attempt));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  assert.ok(rendered > 1000);
});

/** The paths of the values that are printed with no guard, so that their types refuse null. */
function printedIn({ printed, fields = {}, items }, path = "") {
  const parts = [...Object.entries(fields), ...(items ? [["[]", items]] : [])];
  const below = parts.flatMap(([name, part]) => printedIn(part, path ? `${path}.${name}` : name));
  return printed ? [path, ...below] : below;
}

test("one of several values counts as printed if null can get through", () => {
  const macro = (parameter, body, call) => `{% macro m(${parameter}) %}${body}{% endmacro %}{{ m(${call}) }}`;
  for (const [template, expected] of [
    ["{{ a or b or c }}", "c"],
    ['{{ a or b or "none" }}', ""],
    ["{{ (a or b) | upper }}", "b"],
    ["{{ a and a.name }}", "a.name"],
    ["{{ (a or b).name }}", "b.name"],
    ["{{ a | default(b) }} {{ c.get('k', d) }}", "b d"],
    ["{% set x = a or b %}{{ x }}", "b"],
    ["{% set x = a if a else b %}{{ x }}", "b"],
    ["{% set x = a or b %}{% if x %}{{ x }}{% endif %}", ""],
    ['{% set x = a or b %}{% if not x %}{% set x = "c" %}{% endif %}{{ x }}', ""],
    ['{% set x = m.text if m.role == "user" else "" %}{{ x }}', ""],
    ["{{ (a or b) | select | join }}", ""],
    [macro('x="you"', "{{ x }}", "a"), "a"],
    [macro("x={}", "{{ x.name }}", "x=a"), "a.name"],
    [macro("x=b", "{{ x }}", ""), "b"],
    [macro("x=b", "{{ x }}", "1"), ""],
    [macro('x="you"', "{% if x %}{{ x }}{% endif %}", "a"), ""],
    [macro("x=none", "{{ x }}", "a"), ""],
    [macro('x=""', "{{ x }}", "a"), ""],
  ]) {
    const { inputs } = inspect(createPrompts({ "t.j2": template }), "t");
    assert.equal(printedIn(inputs).join(" "), expected, template);
  }
});
