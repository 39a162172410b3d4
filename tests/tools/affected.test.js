// `checkOverrides` checks only a part of the tree, and must find what checking all of it would.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createPrompts } from "promptree";
import { check, checkOverrides } from "promptree/tools";

const PROMPTS = [
  "a.j2",
  "a+fr.j2",
  "a.system_prompt.j2",
  "b.prompt.j2",
  "b.prompt+de.j2",
  "b.j2",
  "c.j2",
  "d.j2",
  "e.j2",
  "f/g.j2",
  "f/h.j2",
  "f/g/instructions.j2",
];
const SHARED = [
  "_p.j2",
  "_p+fr.j2",
  "_q.j2",
  "_q+de.j2",
  "_r.j2",
  "f/_p.j2",
  "f/_s.j2",
  "notes.md",
  "_default.system_prompt.j2",
  "f/_default.system_prompt.j2",
];
const MISNAMED = ["c_system.j2", "f/_system.j2", "d.fr.j2", "z.prompt+fr.j2", "e+it.j2"];

const HEADERS = [
  "user: { type: object, properties: { name: string } }",
  "user: { type: object, properties: { nam: string, vip: boolean } }",
  "user: { type: object, optional: true }",
  "plan: { enum: [free, pro] }",
  "plan: { enum: [free, prod] }",
  "plan: nonsense",
].map((input) => `---\ninputs:\n  ${input}\n---\n`);

const READS = [
  "Text",
  "{{ user.name }}",
  "{% if user.name %}{% endif %}",
  "{% if user.vip %}{% endif %}",
  '{% if plan == "pro" %}{% endif %}',
  "{{ other }}",
  "{% macro m() %}{% endmacro %}",
];
const MISTAKES = [
  "{{ helper() }}",
  "{{ 1 | uper }}",
  "{% if %}",
  '{% role "system" %}',
  '{% role "user" %}',
  '{% include "f/" ~ k %}',
  "{% include k %}",
  '{% from "q" import m %}',
  '{% set t %}{% include "r" %}{% endset %}',
  '{% extends "r" %}',
  '{% include "c_system" %}',
  '{% include "a" %}',
  '{% include "notes.md" ignore missing %}',
];
const INCLUDES = ["p", "q", "r", "f/s"].map((name) => `{% include "${name}" %}`);

/** One of some lists, each as likely as its weight. */
const among = (...lists) =>
  fc.oneof(...lists.map(([weight, list]) => ({ weight, arbitrary: fc.constantFrom(...list) })));

const body = (includes) =>
  fc.array(among([8, READS], [includes, INCLUDES], [1, MISTAKES]), { minLength: 1, maxLength: 3 });
const file = (path) => {
  const isPrompt = PROMPTS.includes(path);
  return fc
    .tuple(among([6, [""]], [isPrompt ? 12 : 0, HEADERS]), body(isPrompt ? 8 : 1))
    .map(([header, parts]) => [path, header + parts.join("")]);
};
const files = (paths) => paths.chain((list) => fc.tuple(...list.map(file))).map(Object.fromEntries);

const tree = files(
  fc
    .tuple(
      fc.subarray(PROMPTS, { minLength: 6 }),
      fc.subarray(SHARED, { minLength: 5 }),
      fc.subarray(MISNAMED, { maxLength: 1 }),
    )
    .map((lists) => lists.flat()),
);
const overrides = files(
  fc.array(among([5, PROMPTS], [4, SHARED], [1, MISNAMED]), { minLength: 1, maxLength: 2 }),
);
const examples = fc.dictionary(
  fc.constantFrom("a", "C", "f/g", "nobody"),
  fc.constantFrom({ one: {} }, { one: { user: { names: "", vi: true }, plan: "free", k: "s" } }),
  { maxKeys: 1 },
);

const place = ({ root, path, line, column }) => [root, path, line, column].join();
const identity = (found) => [place(found), found.severity, found.message].join();

/** What `check` newly finds in the whole tree. */
function newInWholeTree(prompts, changes, options, root) {
  const before = new Set(check(prompts, options).map(identity));
  return check(prompts.with(changes), options)
    .filter((found) => found.root === root || !found.code.startsWith("unused-"))
    .filter((found) => !before.has(identity(found)));
}

test("it finds what a check of the whole tree newly finds", () => {
  const codes = new Set();
  const property = fc.property(
    tree,
    fc.option(overrides, { freq: 2 }),
    overrides,
    fc.boolean(),
    examples,
    (base, earlier, changes, strict, examples) => {
      const prompts = earlier ? createPrompts(base).with(earlier) : createPrompts(base);
      const options = { strict, examples };
      const found = checkOverrides(prompts, changes, options);
      const expected = newInWholeTree(prompts, changes, options, earlier ? -2 : -1);
      // `check` knows no `unpassed-input`, which takes the place of a failing example.
      const isCompared = ({ code }) => code !== "unpassed-input" && code !== "failing-example";
      assert.deepEqual(found.filter(isCompared), expected.filter(isCompared));

      // A prompt with examples is always checked, even if the list of them is empty.
      const none = Object.keys({ ...base, ...earlier, ...changes }).map((path) => [path, {}]);
      const everyPrompt = { strict, examples: { ...Object.fromEntries(none), ...examples } };
      assert.deepEqual(found, checkOverrides(prompts, changes, everyPrompt));
      for (const { code } of found) codes.add(code);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
  for (const code of [
    "unused-partial",
    "unknown-field",
    "include-cycle",
    "name-clash",
    "unpassed-input",
    "failing-example",
  ])
    assert.ok(codes.has(code), code);
});

const found = (base, changes) =>
  checkOverrides(createPrompts(base), changes).map(({ path, code }) => `${path} ${code}`);

test("a shared partial is still weighed over the prompts that are left alone", () => {
  const [named, vip] = HEADERS.map((header) => `${header}{{ user }}{% include "p" %}`);
  const partial = { "_p.j2": "{% if user.vip %}{% endif %}" };
  assert.deepEqual(found({ ...partial, "a.j2": named, "b.j2": vip }, { b: "{{ user }}" }), [
    "_p.j2 unknown-field",
  ]);
  assert.deepEqual(found({ ...partial, "a.j2": "{{ user }}", "b.j2": vip }, { a: named }), [
    "_p.j2 unpassed-input",
  ]);
});

test("a new partial is unused, unless a prompt that is left alone can compute its name", () => {
  assert.deepEqual(found({ "a.j2": "A" }, { "_p.j2": "" }), ["_p.j2 unused-partial"]);
  assert.deepEqual(found({ "a.j2": "{% include k %}", "_p.j2": "" }, { "_p.j2": "P" }), []);
  const computing = { "a.j2": '{% include "f/" ~ k %}' };
  assert.deepEqual(found(computing, { "f/_p.j2": "", "_p.j2": "" }), ["_p.j2 unused-partial"]);
});

test("a new file is found to stand in the way of another prompt's default system prompt", () => {
  const base = { "a.j2": "A", "_default.system_prompt.j2": "" };
  assert.deepEqual(found(base, { "a_system.j2": "" }), ["a.j2 name-clash", "a_system.j2 system-name"]);
});
