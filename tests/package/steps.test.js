// Steps measure real work: ordinary work on large inputs renders under the default limits, at a cost that is linear.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { PromptLimitError } from "promptree";

import { errorOf, render } from "./one-template.js";

const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** A failed `assert.equal` would print megabytes. */
function assertSame(actual, expected) {
  if (actual === expected) return;
  let offset = 0;
  while (actual[offset] === expected[offset]) offset++;
  assert.equal(actual.slice(offset, offset + 80), expected.slice(offset, offset + 80), `at ${offset}`);
}

/**
 * Tests work at its full size under the default limits, and at two sizes within so many steps for each unit.
 * `create(size)` gives the inputs and the text that they must render to.
 */
function testLinear(name, template, { size, stepsEach, create, options }) {
  test(`${name}, under the default limits`, () => {
    const [inputs, expected] = create(size);
    assertSame(render(template, inputs, options), expected);
  });
  test(`${name}, in linear steps`, () => {
    for (const part of [size / 10, size / 2]) {
      const [inputs, expected] = create(part);
      assertSame(render(template, inputs, { ...options, limits: { steps: part * stepsEach } }), expected);
    }
  });
}

/** Seven characters each, so that chunks of 1,000 all start differently. */
const ALPHABETS = {
  ASCII: "abcdefg",
  "accented letters": "aéb—cñd",
  "astral characters": "a😀b𝒳c😀d",
  "halves of surrogate pairs": "a\ud83db\ude00😀\ud83dc",
};

/** Where the long text comes from: each defines `doc`. */
const SOURCES = {
  "an input": "{% set doc = text %}",
  "a text that a filter made": '{% set doc = text | replace("a", "a") %}',
  "a text that the template joined": "{% set doc %}{{ head }}{{ tail }}{% endset %}",
};

/** A text of 1,000 characters for each unit of size, as inputs and as the characters that a template sees. */
function longText(alphabet, size) {
  const units = [...alphabet];
  const length = size * 1000;
  const characters = (from, to) => list(to - from, (index) => units[(from + index) % units.length]).join("");
  const head = alphabet.repeat(100);
  const tail =
    alphabet.repeat(Math.floor(length / units.length) - 100) + characters(0, length % units.length);
  const seen = (from, to) => characters(from, to).toWellFormed();
  return { inputs: { text: head + tail, head, tail, size }, seen };
}

const repeated = (body) => `{% for i in range(size) %}${body}{% endfor %}`;

/** Each has its template, and what one round of it prints. */
const USES = {
  chunks: [
    "{% for i in range(0, doc | length, 1000) %}{{ doc[i:i + 1000] }}|{% endfor %}",
    ({ seen, round }) => `${seen(round * 1000, round * 1000 + 1000)}|`,
  ],
  "length, presence and truth": [
    repeated("{{ doc | length }} {{ doc is present }} {{ 1 if doc else 0 }};"),
    ({ size }) => `${size * 1000} true 1;`,
  ],
  "short slices and truncate": [
    repeated("{{ doc[:4] }}{{ doc[-4:] }}{{ doc[i * 999] }}{{ doc | truncate(9) }}"),
    ({ seen, round, size }) =>
      `${seen(0, 4)}${seen(size * 1000 - 4, size * 1000)}${seen(round * 999, round * 999 + 1)}${seen(0, 6)}...`,
  ],
  "a macro's argument": [
    `{% macro start(s) %}{{ s[:2] }}{% endmacro %}${repeated("{{ start(doc) }}")}`,
    ({ seen }) => seen(0, 2),
  ],
};

for (const [use, [template, printed]] of Object.entries(USES)) {
  for (const [source, definition] of Object.entries(SOURCES)) {
    for (const [kind, alphabet] of Object.entries(ALPHABETS)) {
      testLinear(`${use} of ${source}, 2,000,000 long, with ${kind}`, definition + template, {
        size: 2000,
        stepsEach: 1000,
        create(size) {
          const { inputs, seen } = longText(alphabet, size);
          return [inputs, list(size, (round) => printed({ seen, round, size })).join("")];
        },
      });
    }
  }
}

const BUILDING = {
  "at its end": ["{% set ns.s = ns.s ~ row %}", (rows) => rows.join("")],
  "with +": ['{% set ns.s = ns.s + row + ";" %}', (rows) => `${rows.join(";")};`],
  "at its start": ["{% set ns.s = row ~ ns.s %}", (rows) => rows.toReversed().join("")],
  "while its length is asked": [
    "{% set ns.s = ns.s ~ row %}{{ ns.s | length }},",
    (rows) => rows.map((row, index) => `${[...row].length * (index + 1)},`).join("") + rows.join(""),
  ],
};

for (const [how, [body, expected]] of Object.entries(BUILDING)) {
  for (const [kind, alphabet] of Object.entries(ALPHABETS)) {
    const template = `{% set ns = namespace(s="") %}{% for row in rows %}${body}{% endfor %}{{ ns.s }}`;
    testLinear(`a text built from 20,000 rows ${how}, with ${kind}`, template, {
      size: 20_000,
      stepsEach: 100,
      create(size) {
        const rows = list(size, (index) => String(index).padStart(5, "0") + alphabet.repeat(14));
        return [{ rows }, expected(rows).toWellFormed()];
      },
    });
  }
}

test("halves of a surrogate pair stay two characters when they are joined", () => {
  const template = "{% set s = high ~ low %}{{ s | length }} {{ s }} {{ s[1:] }} {{ [high, low] | join }}";
  assert.equal(
    render(template, { high: "a\ud83d", low: "\ude00b" }),
    "4 a\ufffd\ufffdb \ufffd\ufffdb a\ufffd\ufffdb",
  );
});

testLinear("`in` on a Set of 20,000", "{% for id in ids if id not in known %}{{ id }},{% endfor %}", {
  size: 20_000,
  stepsEach: 50,
  create(size) {
    const ids = list(size, (index) => (index % 2 === 0 ? `id${index}` : index));
    const isNew = (_, index) => index % 999 === 0;
    const known = new Set(ids.filter((id, index) => !isNew(id, index)));
    return [{ ids, known }, `${ids.filter(isNew).join(",")},`];
  },
});

for (const [kind, make] of Object.entries({ strings: String, objects: (address) => new URL(address) })) {
  testLinear(`unique on 20,000 URLs as ${kind}`, '{{ urls | unique | join(" ") }}', {
    size: 20_000,
    stepsEach: 100,
    create(size) {
      const distinct = list(size / 2, (index) => `https://example.com/pages/${index}`);
      return [{ urls: [...distinct, ...distinct].map((address) => make(address)) }, distinct.join(" ")];
    },
  });
}

/** As models' templates do, it looks back for the last question, slices the messages, and gathers its text. */
const CHAT = String.raw`
{%- set ns = namespace(text=bos, question=-1) -%}
{%- for message in messages[::-1] -%}
  {%- if ns.question < 0 and message.role == "user" -%}
    {%- set ns.question = messages | length - 1 - loop.index0 -%}
  {%- endif -%}
{%- endfor -%}
{%- for message in messages -%}
  {%- if (message.role == "user") != (loop.index0 % 2 == 0) -%}
    {{- raise_exception("The roles must alternate") -}}
  {%- endif -%}
  {%- set content = message.content -%}
  {%- if "</think>" in content and loop.index0 < ns.question -%}
    {%- set content = content.split("</think>")[-1] -%}
  {%- endif -%}
  {%- set ns.text = ns.text + "<|" + message.role + "|>\n" + content | trim -%}
  {%- if loop.last or messages[loop.index0 + 1].role != message.role -%}
    {%- set ns.text = ns.text + "<|end|>\n" -%}
  {%- endif -%}
{%- endfor -%}
{{- ns.text + "<|assistant|>" -}}`;

testLinear("a model's chat template on 1,000 messages", CHAT, {
  size: 1000,
  stepsEach: 1000,
  options: { jinja2: { trimBlocks: true, lstripBlocks: true } },
  create(size) {
    const turns = list(size, (index) => ({
      role: index % 2 === 0 ? "user" : "assistant",
      thought: index % 2 === 0 ? "" : "<think>Hm.</think> ",
      said: `${"It’s fine 🙂 ".repeat(80)}${index}`,
    }));
    const messages = turns.map(({ role, thought, said }) => ({ role, content: ` ${thought}${said}\n` }));
    const shown = turns.map(
      ({ role, thought, said }, index) => `<|${role}|>\n${index === size - 1 ? thought : ""}${said}<|end|>\n`,
    );
    return [{ bos: "<s>", messages }, `<s>${shown.join("")}<|assistant|>`];
  },
});

testLinear("tojson of 100,000 rows with a Date", "{{ rows | tojson }}", {
  size: 100_000,
  stepsEach: 50,
  create(size) {
    const rows = list(size, (id) => ({ id, name: `Zoë ${id}`, tags: ["a", null] }));
    rows[size / 2].at = new Date(0);
    return [{ rows }, JSON.stringify(rows)];
  },
});

const MANY = list(5000, (index) => index);
const each = (write) => MANY.map(write).join("");

test("a file with 5,000 macros", () => {
  const macros = each((n) => `{% macro m${n}(x) %}{{ x + ${n} }},{% endmacro %}`);
  const template = macros + each((n) => `{{ m${n}(1) }}`);
  assertSame(
    render(template, {}, { limits: { steps: MANY.length * 100 } }),
    each((n) => `${n + 1},`),
  );
});

test("a file with 5,000 declared inputs", () => {
  const header = `---\ninputs:\n${each((n) => `  v${n}: { type: integer, default: ${n} }\n`)}---\n`;
  assertSame(
    render(header + each((n) => `{{ v${n} }},`), { v4321: -1 }, { limits: { steps: MANY.length * 100 } }),
    each((n) => `${n === 4321 ? -1 : n},`),
  );
});

test("work that does read the whole of a long text is charged for it", () => {
  const doc = "é".repeat(2e6);
  for (const work of ["doc | upper", "'x' in doc", "doc[::-1]", "doc.count('x')"]) {
    const template = `{% for i in range(100) %}{% set x = ${work} %}{% endfor %}`;
    const error = errorOf(() => render(template, { doc }, { limits: { steps: 50_000 } }), PromptLimitError);
    assert.equal(error.limit, "steps", work);
  }
});

// A render cannot be interrupted, so a comparison that never ends would hang this process.
test("comparing lists that were doubled 60 times ends", () => {
  const template =
    "{% set ns = namespace(a=[], b=[]) %}{% for i in range(60) %}" +
    "{% set ns.a = [ns.a, ns.a] %}{% set ns.b = [ns.b, ns.b] %}{% endfor %}{{ ns.a == ns.b }}";
  const program = `
    import { render } from ${JSON.stringify(new URL("one-template.js", import.meta.url))};
    try {
      console.log(render(${JSON.stringify(template)}));
    } catch (error) {
      console.log(error.limit);
    }`;
  const options = { encoding: "utf8", timeout: 60_000 };
  assert.match(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], options),
    /^(true|steps)\n$/,
  );
});

testLinear(
  "cutting a text with `batch`",
  "{% for chunk in text | batch(1000) %}{{ chunk | join }}{% endfor %}",
  {
    size: 2_000_000,
    stepsEach: 4,
    create: (size) => [{ text: "abcdéfghij".repeat(size / 10) }, "abcdéfghij".repeat(size / 10)],
  },
);

test("dropping repeats by hand from 6,000 items, under the default limits", () => {
  const template = `{% set seen = [] %}
{% for item in items if item not in seen %}{% do seen.append(item) %}{% endfor %}
{{ seen | length }}`;
  for (const make of [(index) => index, (index) => `https://example.com/${index}`])
    assert.equal(render(template, { items: list(6000, make) }), "6000");
});
