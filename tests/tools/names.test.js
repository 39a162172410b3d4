import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "promptree";
import { check } from "promptree/tools";

const found = (tree, options) =>
  check(createPrompts(tree, options)).map(({ path, severity, code }) => `${path} ${severity} ${code}`);

test("check finds a system prompt that is not named as one", () => {
  assert.deepEqual(found({ "a.j2": "", "a.system.j2": "" }), [
    "a.j2 error name-clash",
    "a.system.j2 error name-clash",
  ]);
  assert.deepEqual(found({ "system.j2": "" }, { jinja2: true }), ["system.j2 warning name-clash"]);
});

test("a prompt that uses no default is sound", () => {
  assert.deepEqual(found({ "system.j2": "", "system.system_prompt.j2": "" }), []);
  assert.deepEqual(found({ "system.j2": '{% role "system" %}a{% role "user" %}b' }), []);
  assert.deepEqual(found({ "a/instructions.j2": "Help." }), []);
});
