import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "promptree";
import { check, inspect, trace } from "promptree/tools";

const TREE = {
  "tasks/reply.prompt.j2":
    '---\nmodel: s\ninputs:\n  n: { type: integer, default: 3 }\n---\n{{ n }} {% include "tone" %}',
  "tasks/reply.prompt+fr.j2": "fr",
  "agent/instructions.txt.j2": "agent",
  "_tone.j2": "plain",
};

/** Prompts that fall back, and the errors that they have reported. */
function guarded(prompts, overrides) {
  const errors = [];
  return [prompts.with(overrides, { onError: (error) => errors.push(error) }), errors];
}

test("a key is a path or any spelling of a name", () => {
  const prompts = createPrompts(TREE);
  for (const key of ["tasks/reply", "Tasks::Reply", "./tasks/reply.prompt.j2", "tasks/reply.jinja"]) {
    const tenant = prompts.with({ [key]: "only {{ n }}" });
    assert.equal(tenant.render("Tasks::Reply"), "only 3");
    assert.deepEqual(tenant.renderMessages("tasks/reply").meta, { model: "s" });
  }
  assert.equal(prompts.with({ Agent: "mine" }).renderSystem("agent"), "mine");
  assert.equal(prompts.render("tasks/reply"), "3 plain");
});

test("a bad key, text or option is refused at once", () => {
  const prompts = createPrompts(TREE);
  assert.throws(() => prompts.with({ "tasks/rply": "" }), {
    name: "PromptNotFoundError",
    message: /'tasks\/reply'/,
  });
  assert.throws(() => prompts.with({ "tasks/reply.promt": "" }), { name: "PromptNotFoundError" });
  assert.throws(() => prompts.with({ tone: "" }), /'_tone\.j2' is a partial/);
  assert.throws(() => prompts.with({ "tasks/reply": "", "Tasks::Reply": "" }), /both override/);
  assert.throws(() => prompts.with({ "tasks/reply": null }), /must be a string/);
  assert.throws(() => prompts.with({}, { onerror() {} }), /`onError`/);
});

test("new files count only in the new prompts", () => {
  const prompts = createPrompts({ "t.j2": '{% include "extra" ignore missing %}' });
  prompts.renderMessages("t");
  const tenant = prompts.with({
    "_extra.j2": '{% include "note.md" %}',
    "note.md": "note",
    "new.j2": "",
    "t.system_prompt.j2": "S",
  });
  assert.deepEqual(
    [tenant.render("t"), tenant.renderSystem("t"), tenant.list()],
    ["note", "S", ["new", "t"]],
  );
  assert.deepEqual([tenant.has("new"), prompts.has("new"), prompts.render("t")], [true, false, ""]);
});

test("an override takes the place of its own file and of no other", () => {
  const prompts = createPrompts({ "a.j2": '{% include "a" %}', "_a.j2": "partial" });
  assert.equal(prompts.with({ a: '{% include "a" %}!' }).render("a"), "partial!");
  const own = '{% extends "t" %}{% block b %}{{ super() }}!{% endblock %}';
  const both = createPrompts({ "t.j2": "", "t.system_prompt.j2": "{% block b %}S{% endblock %}" });
  assert.equal(both.with({ "t.system_prompt.j2": own }).with({ t: "x" }).renderSystem("t"), "S!");
});

test("an override beats the base's variants, unless it is a variant itself", () => {
  const prompts = createPrompts(TREE);
  const texts = (overrides) =>
    [[], ["fr"], ["de"]].map((variants) => prompts.with(overrides).render("tasks/reply", {}, { variants }));
  assert.deepEqual(texts({ "tasks/reply": "mine" }), ["mine", "mine", "mine"]);
  assert.deepEqual(texts({ "tasks/reply.prompt+fr.j2": "{{ n }}!" }), ["3 plain", "3!", "3 plain"]);
  assert.deepEqual(texts({ "_tone+de.j2": "de" }), ["3 plain", "fr", "3 de"]);
  assert.deepEqual(texts({ agent: "other" }), ["3 plain", "fr", "3 plain"]);
});

test("an override can mend a broken file, and keeps its header", () => {
  const tenant = createPrompts({ "t.j2": "---\nmodel: s\n---\n{% if %}" }).with({ t: "mended" });
  assert.deepEqual([tenant.render("t"), tenant.renderMessages("t").meta], ["mended", { model: "s" }]);
});

test("overrides follow what is under them, and change nothing there", () => {
  const prompts = createPrompts({ "t.j2": '{{ render("a") }}{{ render("b") }}', "_a.j2": "a", "_b.j2": "b" });
  const first = prompts.with({ "_a.j2": "1" });
  const second = first.with({ "_b.j2": "2" });
  const texts = () => [prompts, first, second].map(({ render }) => render("t"));
  assert.deepEqual(texts(), ["ab", "1b", "12"]);
  prompts.update({ "_b.j2": "B" });
  assert.deepEqual(texts(), ["aB", "1B", "12"]);
  first.update({ "_a.j2": null });
  assert.deepEqual(texts(), ["aB", "aB", "a2"]);
  second.update({ t: "own" });
  assert.deepEqual(texts(), ["aB", "aB", "own"]);
});

test("a name is the same in an override and in a file that is compiled after it", () => {
  const prompts = createPrompts({ "t.j2": "", "_late.j2": "{{ fresh }}" });
  const t = '{% set fresh = 1 %}{% if go %}{% include "la" ~ "te" ~ end %}{% endif %}';
  const tenant = prompts.with({ t });
  assert.equal(tenant.render("t", { go: false }), "");
  assert.equal(tenant.render("t", { go: true, end: "" }), "1");
});

test("each kind of failure in an override is reported, and rendered again without it", () => {
  const tree = { "t.j2": '{% from "m" import m %}{{ m() }}', "_m.j2": "{% macro m() %}base{% endmacro %}" };
  const reports = [];
  const prompts = createPrompts(tree, { limits: { steps: 10_000 }, onRender: (it) => reports.push(it) });
  for (const [overrides, name] of [
    [{ t: "{% if %}" }, "PromptTemplateError"],
    [{ t: "---\n[\n---\n" }, "PromptTemplateError"],
    [{ t: "{{ questoin }}" }, "PromptTemplateError"],
    [{ t: "---\ninputs:\n  x: string\n---\n" }, "PromptInputError"],
    [{ t: "{% for i in range(99999) %}{{ i }}{% endfor %}" }, "PromptLimitError"],
    [{ t: '{% include "t" %}' }, "PromptLimitError"],
    [{ "_m.j2": "no macro" }, "PromptTemplateError"],
  ]) {
    const [tenant, errors] = guarded(prompts, overrides);
    reports.length = 0;
    assert.equal(tenant.render("t"), "base");
    assert.deepEqual([errors.map((error) => error.name), reports.length], [[name], 1]);
    assert.throws(() => prompts.with(overrides).render("t"), { name });
  }
});

test("a failure that is not the override's just throws", () => {
  let calls = 0;
  const fail = () => assert.fail(`call ${++calls}`);
  const tree = {
    ...TREE,
    "a.j2": '{% include "tone" %}{{ x }}',
    "b.j2": '{% include "tone" %}{{ 1 | fail }}',
  };
  const [tenant, errors] = guarded(createPrompts(tree, { filters: { fail } }), {
    "_tone.j2": "",
    "tasks/reply": "",
  });
  assert.throws(() => tenant.render("a"), /`x` is missing/);
  assert.throws(() => tenant.render("b"), { templatePath: "b.j2" });
  assert.throws(() => tenant.render("tasks/reply", { n: "no" }), { name: "PromptInputError" });
  assert.throws(() => tenant.render("nothing"), { name: "PromptNotFoundError" });
  assert.deepEqual([errors, calls], [[], 1]);
});

test("if the second render fails too, it throws", () => {
  const [tenant, errors] = guarded(createPrompts({ "t.j2": "{{ base }}" }), { t: "{{ mine }}" });
  assert.throws(() => tenant.render("t"), /`base` is missing/);
  assert.match(errors[0].message, /`mine` is missing/);
});

test("the second render gets an iterator whole, or its failure", () => {
  const [tenant] = guarded(createPrompts({ "t.j2": "{{ items | join }}" }), {
    t: "{{ items | first }}{{ typo }}",
  });
  assert.equal(tenant.render("t", { items: [1, 2, 3].values() }), "123");
  function* failing() {
    yield 1;
    throw new Error("lost the connection");
  }
  assert.throws(() => tenant.render("t", { items: failing() }), /lost the connection/);
});

test("a chain falls back to what is under the layer at fault", () => {
  const prompts = createPrompts({ "t.j2": "base" });
  const [sound, errors] = guarded(prompts, { t: "first" });
  assert.equal(sound.with({ t: "{{ typo }}" }).render("t"), "first");
  const [broken, others] = guarded(prompts, { t: "{{ typo }}" });
  assert.equal(broken.with({}).render("t"), "base");
  assert.deepEqual([errors.length, others.length], [1, 1]);
  assert.throws(() => guarded(prompts.with({ t: "{{ typo }}" }), {})[0].render("t"), /typo/);
});

test("overrides outlast an instance that is replaced", () => {
  const prompts = createPrompts({ ...TREE, "big.j2": "{{ text | upper | length }}" });
  const tenant = prompts.with({ "_tone.j2": "warm" });
  assert.equal(tenant.render("tasks/reply"), "3 warm");
  assert.equal(prompts.render("big", { text: "x".repeat(2 ** 25) }), `${2 ** 25}`);
  assert.deepEqual([tenant.render("tasks/reply"), prompts.render("tasks/reply")], ["3 warm", "3 plain"]);
});

test("the tools open them", () => {
  const tenant = createPrompts(TREE).with({ "_tone.j2": "{{ mood }}" });
  assert.deepEqual(inspect(tenant, "tasks/reply").partials, [{ path: "_tone.j2", root: -1 }]);
  assert.equal(trace(tenant, "tasks/reply", { mood: "warm" }).pieces.at(-1).source.root, -1);
  const findings = check(tenant.with({ agent: "{% if %}" })).filter(({ severity }) => severity === "error");
  assert.deepEqual(
    findings.map(({ path, root }) => [path, root]),
    [["agent/instructions.txt.j2", -2]],
  );
});
