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
  assert.deepEqual(found({ "system.j2": "" }, { jinja2: true }), ["system.j2 warning system-name"]);
  assert.deepEqual(found({ "chat/system.j2": "" }), ["chat/system.j2 error system-name"]);
});

test("a prompt that an app may render as its system prompt is only a warning", () => {
  assert.deepEqual(found({ "chat/system.j2": "", "chat/user.j2": "" }), [
    "chat/system.j2 warning system-name",
  ]);
  assert.deepEqual(found({ "system_prompt.j2": "" }), ["system_prompt.j2 warning system-name"]);
  assert.deepEqual(found({ "instructions.j2": "" }), ["instructions.j2 warning system-name"]);
});

test("a prompt that uses no default is sound", () => {
  assert.deepEqual(found({ "system.j2": "", "system.system_prompt.j2": "" }), []);
  assert.deepEqual(found({ "system.j2": '{% role "system" %}a{% role "user" %}b' }), []);
  assert.deepEqual(found({ "a/instructions.j2": "Help." }), []);
});
