// Most of these tests need a tree of one template, and a close look at what it throws.

import assert from "node:assert/strict";

import { PromptError, PromptTemplateError, createPrompts } from "promptree";

export const open = (template, options) => createPrompts({ "t.j2": template }, options);

export const render = (template, inputs, options) => open(template, options).render("t", inputs);

/** The error that `call` throws, which must be of exactly this class. */
export function errorOf(call, errorClass = PromptTemplateError) {
  try {
    call();
  } catch (error) {
    assert.ok(error instanceof PromptError, error);
    assert.equal(error.constructor, errorClass, error);
    return error;
  }
  assert.fail("nothing was thrown");
}

/** The first line of that error's message, without the file and the place. */
export function reasonOf(call, errorClass) {
  const [firstLine] = errorOf(call, errorClass).message.split("\n");
  return firstLine.replace(/^Error rendering prompt template '.*?' at \d+:\d+: /, "");
}
