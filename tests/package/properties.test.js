import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";
import { PromptTemplateError, createPrompts } from "promptree";

import { open } from "./one-template.js";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 500 });
const joined = (unit, maxLength) => fc.array(unit, { maxLength }).map((units) => units.join(""));

const suspicious = [
  '{% role "system" %}',
  "{% cache %}",
  "{{ a }}",
  "{#",
  "%}",
  "---\n",
  "\n",
  "\r\n",
  " ",
  "\t",
  "\0",
  "\ufeff",
  "\ue000",
  "\ud83d",
  "\ude00",
  "😀",
  "0",
  "$&",
  "x".repeat(300),
];
const anyText = joined(
  fc.oneof(fc.constantFrom(...suspicious), fc.string({ unit: "binary", maxLength: 3 })),
  8,
);
const anyValue = fc.oneof(
  anyText,
  fc.jsonValue({ maxDepth: 2 }),
  fc.double(),
  fc.bigInt(),
  fc.date({ noInvalidDate: true }),
);

test("data changes neither the number nor the roles of messages, and arrives intact", () => {
  const prompts = createPrompts({
    "t.system_prompt.j2": "<{{ a }}>\n{% cache %}",
    "t.j2":
      '{% for shot in shots %}\n{% include "shot" %}\n{% endfor %}\n{% history turns %}\n<{{ b }}>{% media url %}',
    "_shot.j2":
      '{% role "user" %}\n<{{ shot }}>\n{% role "assistant" %}\n{% set s %}<{{ shot ~ "" }}>{% endset %}{{ s }}',
  });
  check(anyText, anyText, fc.array(anyText, { maxLength: 3 }), (a, b, shots) => {
    const part = (text) => ({ type: "text", text: `<${text.toWellFormed()}>` });
    const [turn, url] = [{ role: "user", content: a }, `data:,${b.toWellFormed()}`];
    assert.deepEqual(prompts.renderMessages("t", { a, b, shots, url, turns: [turn] }).messages, [
      { role: "system", content: [{ ...part(a), cache: true }] },
      ...shots.flatMap((shot) => ["user", "assistant"].map((role) => ({ role, content: [part(shot)] }))),
      { role: "user", raw: turn },
      { role: "user", content: [part(b), { type: "media", url }] },
    ]);
  });
});

test("the trim is the documented one, however the text is divided", () => {
  const prompts = open("{{ a }}{{ b ~ '' }}{{ c }}");
  check(anyText, anyText, anyText, (a, b, c) => {
    const whole = [a, b, c].map((text) => text.toWellFormed()).join("");
    assert.equal(
      prompts.render("t", { a, b, c }),
      whole.replace(/^[ \t-\r]*\n/, "").replace(/[ \t-\r]+$/, ""),
    );
  });
});

test("cache marks change no byte of a message, and what follows changes no cached byte", () => {
  const prompts = open("<{{ a }}{% cache %}{{ b }}{% cache %}{{ c }}");
  const texts = (inputs) => prompts.renderMessages("t", inputs).messages[0].content.map(({ text }) => text);
  check(anyText, anyText, anyText, (a, b, c) => {
    const [sent, whole] = [texts({ a, b, c }).join(""), prompts.render("t", { a, b, c })];
    // A blank last part is dropped, even one of the non-ASCII whitespace that `render` does not trim.
    const isBlank = (text) =>
      [...text].every((one) => /\s/.test(one) || "\x1c\x1d\x1e\x1f\x85".includes(one));
    assert.equal(sent, isBlank(c) ? whole.slice(0, sent.length) : whole);
    assert.ok(isBlank(whole.slice(sent.length)));
    assert.equal(texts({ a, b, c })[0], texts({ a, b: "", c: "" })[0]);
  });
});

test("content never closes its wrapper", () => {
  const prompts = open('{{ x | content_tag("doc") }}');
  check(joined(fc.constantFrom("<", "/", "</", "doc", "DOC", ">", " ", "\n", "</doc", "&lt;"), 10), (x) => {
    const text = prompts.render("t", { x });
    assert.equal(text.match(/<\s*\/\s*doc\s*>/gi).length, 1);
    assert.equal(text.replaceAll("&lt;", "<"), `<doc>${x.replaceAll("&lt;", "<")}</doc>`);
  });
});

test("tojson is JSON.stringify", () => {
  const prompts = open("{{ x | tojson }} {{ x | tojson(2) }}");
  check(fc.jsonValue({ stringUnit: "binary" }), (x) => {
    assert.equal(prompts.render("t", { x }), `${JSON.stringify(x)} ${JSON.stringify(x, null, 2)}`);
  });
});

test("numbers print as String() does", () => {
  const prompts = open("{{ x }}");
  check(fc.oneof(fc.double(), fc.maxSafeInteger(), fc.bigInt()), (x) =>
    assert.equal(prompts.render("t", { x }), String(x)),
  );
});

test("every way to print names gives the same text, or the same error", () => {
  const names = fc.constantFrom("a", "b", "o.a", "o['b']", "o.o.a", "a.length", "g");
  const literal = fc.constantFrom("text", " ", "\n", "é😀", "} ", "\t");
  const segments = fc.array(
    fc.oneof(
      literal,
      names.map((name) => ({ name })),
    ),
    { maxLength: 6 },
  );
  const outcome = (tree, inputs) => {
    try {
      return createPrompts(tree, { globals: { g: "global" } }).render("t", inputs);
    } catch (error) {
      assert.ok(error instanceof PromptTemplateError, error);
      return { reason: error.message.split("\n")[0].replace(/^.*? at \d+:\d+: /, "") };
    }
  };
  check(segments, anyValue, anyValue, (parts, a, b) => {
    const inputs = { a, b, o: { a: b, b: a, o: new Map([["a", a]]) } };
    const body = (after) =>
      `<${parts.map((part) => (part.name ? `{{ ${part.name}${after} }}` : part)).join("")}>`;
    const plain = body("");
    const expected = outcome({ "t.j2": plain }, inputs);
    const others = [
      body(" | string"),
      body(" ~ ''"),
      `{% if true %}${plain}{% endif %}`,
      `{% set s %}${plain}{% endset %}{{ s }}`,
      `{% macro m() %}${plain}{% endmacro %}{{ m() }}`,
      `{% with a=a, b=b, o=o %}${plain}{% endwith %}`,
      '{% include "p" %}',
      '{{ render("p") }}',
    ];
    for (const other of others)
      assert.deepEqual(outcome({ "t.j2": other, "_p.j2": plain }, inputs), expected, other);
  });
});
