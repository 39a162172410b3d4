// Arguments of the wrong type.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PromptError, createPrompts } from "promptree";

import { errorOf, open, reasonOf } from "./one-template.js";

const reason = (call) => reasonOf(call, PromptError);

test("a tree must be a plain object of strings", () => {
  for (const tree of [undefined, null, "prompts", 1, new Map(), Promise.resolve({}), [null], [[]]]) {
    assert.match(
      reason(() => createPrompts(tree)),
      /^A tree must be a plain object/,
    );
  }
  for (const text of [undefined, null, 1, {}, Buffer.from("a")]) {
    assert.equal(
      reason(() => createPrompts({ "a.j2": text })),
      "The text of 'a.j2' must be a string",
    );
  }
  assert.equal(
    reason(() => createPrompts({ "a.j2": "", "./a.j2": "" })),
    "'a.j2' and './a.j2' are the same path",
  );
  assert.match(
    reason(() => createPrompts({ "a\0b.j2": "" })),
    /NUL/,
  );
});

test("options must be an object, and an undefined one is left out", () => {
  for (const options of [null, 1, [], () => {}, Promise.resolve({})])
    assert.match(
      reason(() => open("", options)),
      /options/,
    );
  assert.equal(open("a", { filters: undefined, limits: { steps: undefined } }).render("t"), "a");
});

test("an update that is refused changes nothing", () => {
  const prompts = open("old");
  for (const changes of [
    undefined,
    [],
    { "t.j2": "new", "u.j2": undefined },
    { "t.j2": "new", "../u.j2": "" },
  ]) {
    errorOf(() => prompts.update(changes), PromptError);
    assert.deepEqual([prompts.render("t"), prompts.list()], ["old", ["t"]]);
  }
});

test("a prompt must be a name or an object, and inputs an object", () => {
  const prompts = open("a");
  for (const call of [prompts.render, prompts.renderSystem, prompts.renderMessages]) {
    for (const prompt of [undefined, true, 1n, Symbol(), ["t"]])
      assert.match(
        reason(() => call(prompt)),
        /must be a name/,
      );
    for (const inputs of [1, true, Symbol(), () => {}, new Set()])
      assert.match(
        reason(() => call("t", inputs)),
        /must be an object/,
      );
    assert.match(
      reason(() => call(class T {})),
      /pass an instance/,
    );
    assert.match(
      reason(() => call(Promise.resolve("t"))),
      /await/,
    );
    assert.match(
      reason(() => call("t", Promise.resolve({}))),
      /await/,
    );
  }
  for (const name of [undefined, null, 1, ["t"]]) assert.equal(prompts.has(name), false);
});

test("an argument that throws when it is looked at is an error with that cause", () => {
  const thrown = new Error("revoked");
  const fail = () => {
    throw thrown;
  };
  const unreadable = new Proxy({}, { get: fail, has: fail, getPrototypeOf: fail, ownKeys: fail });
  const prompts = open("{{ x }}");
  assert.equal(errorOf(() => prompts.render(unreadable), PromptError).cause, thrown);
  assert.equal(errorOf(() => prompts.renderMessages("t", unreadable), PromptError).cause, thrown);
  assert.equal(errorOf(() => prompts.render("t", { x: unreadable })).cause, thrown);
});
