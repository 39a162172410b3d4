import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "promptree";
import { check, inspect, outline } from "promptree/tools";

const REPLY = {
  "reply.prompt.j2": '---\nmodel: small\ninputs:\n  n: integer\n---\n{{ n }} {% include "tone" %}',
  "reply.prompt+fr.j2": '---\nlang: fr\n---\n{{ n }} {{ titre }} {% include "legal" ignore missing %}',
  "reply.system_prompt.j2": "System",
  "_default.system_prompt+hidden.j2": "Default",
  "_tone.j2": "Plain",
  "_tone+acme.j2": "{{ brand }}",
  "_legal+eu.j2": "{{ law }}",
  "other.j2": "Other",
};

const found = (tree, options) =>
  check(createPrompts(tree), options).map(({ path, code, message }) => `${path} ${code}: ${message}`);

test("inspect lists the variants that matter, and follows a choice", () => {
  const prompts = createPrompts(REPLY);
  assert.deepEqual(inspect(prompts, "reply").variants, ["acme", "eu", "fr"]);
  assert.deepEqual(inspect(prompts, "other").variants, ["hidden"]);
  const options = { variants: ["fr"] };
  const { prompt, inputs, meta, hash } = inspect(prompts, "reply", options);
  assert.deepEqual(prompt, [
    { path: "reply.prompt+fr.j2", root: 0, variant: "fr", row: "template", wins: true },
    { path: "reply.prompt.j2", root: 0, row: "template", wins: false },
  ]);
  assert.deepEqual(Object.keys(inputs.fields), ["n", "titre"]);
  assert.deepEqual(meta, { model: "small", lang: "fr" });
  assert.equal(hash, prompts.renderMessages("reply", { n: 1, titre: "" }, options).hash);
});

test("a variant behind a computed name matters too", () => {
  const tree = { "t.j2": '{% include "tones/" ~ k %}', "tones/_a.j2": "A", "tones/_a+fr.j2": "B" };
  assert.deepEqual(inspect(createPrompts(tree), "t").variants, ["fr"]);
});

test("outline has each file once, with its variant", () => {
  const tree = { "a.j2": "", "a+fr.j2": "", "c+d.j2": "", "p.md": "", "p+fr.md": "" };
  assert.deepEqual(
    outline(createPrompts(tree)).map(({ path, name, variant }) => [path, name, variant]),
    [
      ["a.j2", "a", undefined],
      ["a+fr.j2", "a", "fr"],
      ["c+d.j2", "c+d", undefined],
      ["p.md", undefined, undefined],
      ["p+fr.md", undefined, "fr"],
    ],
  );
});

test("sound variants have no findings", () => {
  assert.deepEqual(found(REPLY), []);
  const header = "---\ninputs:\n  a: string\n  b: string\n---\n";
  assert.deepEqual(found({ "t.j2": `${header}{{ a }}`, "t+fr.j2": "{{ b }}" }), []);
  assert.deepEqual(found({ "t.j2": "", "t+fr.j2": '{% include "x" %}', "_x.j2": "" }), []);
});

test("a variant is checked under its layered header", () => {
  const tree = {
    "t.j2": "---\ninputs:\n  user: { type: object, properties: { name: string } }\n---\n{{ user.name }}",
    "t+fr.j2": "{{ user.nmae }}",
    "t+de.j2": "{{ 1 | uper }}",
  };
  assert.deepEqual(found(tree), [
    "t+de.j2 unknown-name: no filter is named `uper`",
    "t+fr.j2 unknown-field: `user` has no field `nmae`",
  ]);
  assert.equal(found(tree, { paths: ["t+de.j2"] }).length, 1);
});

test("a broken header is reported once, whatever is laid over it", () => {
  assert.match(found({ "t.j2": "---\na: [\n---\n", "t+fr.j2": "x" }).join("\n"), /^t.j2 header: [^`\n]*$/);
});

test("a plain file that a variant breaks says which", () => {
  const tree = {
    "t.j2": '{% from "m" import hi %}{{ hi() }}',
    "_m.j2": "{% macro hi() %}{% endmacro %}",
    "_m+fr.j2": "{% macro salut() %}{% endmacro %}",
  };
  assert.deepEqual(found(tree), [
    "t.j2 unknown-name: the imported file has no macro or variable `hi` with the variant `fr`",
  ]);
});

test("examples are rendered under each variant, and a failure is given once", () => {
  const failures = (inputs) =>
    found(REPLY, { examples: { reply: { one: inputs } } }).map((text) =>
      text.replace(/^(.*?:.*?):.*/s, "$1"),
    );
  assert.deepEqual(failures({ n: 1, titre: "" }), [
    "_legal+eu.j2 failing-example: the example \"one\" of 'reply' fails with the variants `fr`, `eu`",
    "_tone+acme.j2 failing-example: the example \"one\" of 'reply' fails with the variant `acme`",
  ]);
  assert.equal(failures({}).length, 1);
});

test("names that were meant as variants", () => {
  const advice = (files) => check(createPrompts({ ...REPLY, ...files })).map(({ suggestion }) => suggestion);
  assert.deepEqual(advice({ "a.prompt.j2": "---\nmodel: m\n---\n", "a.de.prompt.j2": "" }), [
    "to make it a variant, rename it to 'a.prompt+de.j2'",
  ]);
  assert.deepEqual(advice({ "rply.prompt+de.j2": "" }), ["did you mean `reply`?"]);
  for (const [files, plain] of [
    [{ "promo.prompt+x.j2": "", "promo.prompt+x.j2.bak": "" }, "promo.prompt.j2"],
    [{ "promo+de.prompt.j2": "" }, "promo.prompt.j2"],
    [{ "promo+acme.j2": "" }, "promo.j2"],
  ]) {
    assert.deepEqual(advice(files), [`add '${plain}', for calls without it`]);
  }
  assert.deepEqual(advice({ "_tnoe+de.j2": "" }), ["include it or delete it"]);
  for (const path of ["reply+fr.system.j2", "reply.system_prompt.fr.j2", "reply.fr.system_prompt.j2"]) {
    assert.deepEqual(advice({ [path]: "" }), ["rename it to 'reply.system_prompt+fr.jinja'"], path);
  }
  assert.match(advice({ "reply.system+fr.j2": "" })[0], /rename it to 'reply\.system_prompt\+fr\.jinja'/);
  assert.deepEqual(advice({ "reply.de.j2": "", "reply.de.system_prompt.j2": "" }), []);
  assert.deepEqual(advice({ "reply.v2.prompt.j2": "", "c+d.j2": "", "e+d.j2": "" }), []);
});

test("inspect gives the files that each partial hides under a choice", () => {
  const prompts = createPrompts([
    { "a/t.j2": '{% include "tone" %}{% include "./tone" %}', "a/_tone+de.j2": "", "_tone+fr.j2": "" },
    { "a/_tone+de.j2": "", "_tone+de.j2": "", "_tone+it.j2": "" },
  ]);
  const { partials, hiddenPartials } = inspect(prompts, "a/t", { variants: ["de", "fr"] });
  const by = { path: "a/_tone+de.j2", root: 0, variant: "de" };
  assert.deepEqual(partials, [by]);
  assert.deepEqual(hiddenPartials, [
    { path: "a/_tone+de.j2", root: 1, variant: "de", by },
    { path: "_tone+fr.j2", root: 0, variant: "fr", by },
    { path: "_tone+de.j2", root: 1, variant: "de", by },
  ]);
});
