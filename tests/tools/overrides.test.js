import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "promptree";
import { checkOverrides } from "promptree/tools";

const prompts = createPrompts(
  {
    "reply.j2": `---
inputs:
  n: { type: integer, default: 3 }
  account: { type: object, properties: { id: string, plan: string } }
---
{{ question }} {{ user.name }} {{ account.id }} {% if note %}{{ note }}{% endif %}{% include "tone" %}`,
    "reply.system_prompt.j2": "{{ persona }}",
    "bye.j2": '{% from "macros" import sign %}{{ sign() }}{% include "tone" %}',
    "pick.j2": '{% include "tones/" ~ k %}',
    "broken.j2": "{{ a | uper }}",
    "_tone.j2": "Plain",
    "_macros.j2": "{% macro sign() %}{% endmacro %}",
    "tones/_a.j2": "{{ a }}",
  },
  { globals: { shop: "Shop" } },
);

const found = (overrides, base = prompts) =>
  checkOverrides(base, overrides).map(({ severity, path, message }) => `${severity} ${path}: ${message}`);
const unpassed = (path) => `reply.j2: the callers of 'reply' are not known to pass \`${path}\``;

test("what the base reads or declares may be read, and its own faults are left out", () => {
  assert.deepEqual(
    found({ reply: "{{ n }} {{ user.name }} {{ persona }} {{ shop }} {{ account.plan }}" }),
    [],
  );
  assert.deepEqual(found({ reply: "---\ninputs:\n  x: { default: 1 }\n---\n{{ x }}" }), []);
  assert.deepEqual(found({ reply: '{% extends "reply" %}' }), []);
  assert.deepEqual(found({}), []);
});

test("an input or a field that callers do not pass", () => {
  const [typo, ...others] = checkOverrides(prompts, { reply: "Hi {{ questoin }}" });
  assert.deepEqual(
    [typo.code, typo.severity, typo.root, typo.column, typo.suggestion, others],
    ["unpassed-input", "error", -1, 7, "did you mean `question`?", []],
  );
  assert.deepEqual(found({ reply: "{{ user.email }}" }), [`error ${unpassed("user.email")}`]);
  assert.deepEqual(found({ reply: "{% if note %}{{ x.y }}{% endif %}" }), [`error ${unpassed("x")}`]);
  assert.deepEqual(found({ reply: "---\ninputs:\n  x: string\n---\n{{ x }}" }), [`error ${unpassed("x")}`]);
  assert.deepEqual(found({ reply: "{{ account.nope }}" }), ["error reply.j2: `account` has no field `nope`"]);
  assert.match(found({ "reply+fr.j2": "{{ x }}" }).join(), /^error .*with the variant `fr`.*`x`$/);
});

test("what may well render is a warning", () => {
  for (const reply of ["{% if x %}{{ x }}{% endif %}", '{{ x | default("") }}', '{{ x.y | default("") }}']) {
    assert.deepEqual(found({ reply }), [`warning ${unpassed("x")}`]);
  }
  assert.deepEqual(found({ reply: "{{ note }}" }), [
    "warning reply.j2: the callers of 'reply' may leave out `note`",
  ]);
  assert.deepEqual(found({ "tones/_a.j2": "{{ a }}{{ b }}" }), [
    "warning tones/_a.j2: the users of 'tones/_a.j2' are not known to pass `b`",
  ]);
});

test("a partial is held to every prompt that uses it", () => {
  assert.deepEqual(found({ "_tone.j2": "{{ question }}" }), [
    "error _tone.j2: the callers of 'bye' are not known to pass `question`",
  ]);
  assert.match(found({ "_macros.j2": "" })[0], /^error bye.j2: the imported file has no macro/);
  assert.deepEqual(found({ "_macros.j2": "", bye: "Bye" }), []);
});

test("an unknown name is a finding, and the rest is still checked", () => {
  const findings = checkOverrides(prompts, { rply: "x", bye: "{% if %}" });
  assert.deepEqual(
    findings.map(({ path, code }) => [path, code]),
    [
      ["bye.j2", "syntax"],
      ["rply", "unknown-name"],
    ],
  );
  assert.deepEqual(findings[1], {
    path: "rply",
    root: -1,
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 1,
    severity: "error",
    code: "unknown-name",
    message: "No prompt is named 'rply'",
    suggestion: "the nearest is 'reply'",
    excerpt: "",
  });
  const advice = (key) => checkOverrides(prompts, { [key]: "" }).map(({ suggestion }) => suggestion);
  assert.deepEqual(advice("reply.prompt"), ["write 'reply.j2'"]);
  for (const key of ["../a.j2", "", "a\0.j2"])
    assert.deepEqual(advice(key), ["use the name of a prompt, or the path of a file"]);
  assert.deepEqual(advice("./Bye"), []);
  assert.throws(() => checkOverrides(prompts, { reply: 1 }), /must be a string/);
});

test("earlier overrides keep their own findings", () => {
  const tenant = prompts.with({ reply: "{{ x }}" });
  assert.deepEqual(found({ bye: "Bye" }, tenant), []);
  assert.deepEqual(found({ reply: "{{ question }}{{ x }}" }, tenant), [`error ${unpassed("x")}`]);
});

test("`truncate_tokens` is a finding where there is no counter", () => {
  const messages = (options, t) =>
    checkOverrides(createPrompts({ "t.j2": "{{ q }}" }, options), { t }).map(({ message }) => message);
  for (const text of ["{{ q | truncate_tokens(9) }}", "{{ truncate_tokens(q, 9) }}"]) {
    assert.deepEqual(messages({}, text), ["`truncate_tokens` needs the option `countTokens`"]);
    assert.deepEqual(messages({ countTokens: (text) => text.length }, text), []);
  }
});

test("the base's own findings are left out with and without `strict`, and after an update", () => {
  const base = createPrompts({
    "a.j2": "---\ninputs:\n  x: string\n---\n{{ x }}{{ y }}",
    "b.j2": "B",
    "c.j2": "{{ 1 | uper }}",
  });
  for (const strict of [false, true, false])
    assert.deepEqual(checkOverrides(base, { b: "" }, { strict }), []);
  base.update({ "d.j2": "{% if %}" });
  assert.deepEqual(checkOverrides(base, { b: "" }), []);
});
