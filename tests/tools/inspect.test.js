import assert from "node:assert/strict";
import { test } from "node:test";
import { PromptNotFoundError, createPrompts } from "../../pkg/index.js";
import { inspect, outline, sampleInputs, trace, traceMessages } from "../../pkg/tools.js";

const open = () =>
  createPrompts([
    {
      "tasks/a.j2": '---\nmodel: m\n---\nHi {{ name | upper }}\n{% include "tone" %}',
      "_tone.j2": "Be {{ mood }}.",
    },
    {
      "tasks/a.txt.jinja": "hidden",
      "_default.system_prompt.j2": "Far",
      "tasks/_default.system_prompt.j2": "{{ team }}",
      "b.j2": "",
    },
  ]);

test("inspect gives the files that won, and those that they hide", () => {
  const { name, prompt, system, partials, meta, inputs } = inspect(open(), "Tasks::A");
  assert.deepEqual(
    { name, prompt, system, partials, meta, inputs: Object.keys(inputs.fields) },
    {
      name: "tasks/a",
      prompt: [
        { path: "tasks/a.j2", root: 0, row: "template", wins: true },
        { path: "tasks/a.txt.jinja", root: 1, row: "template", wins: false },
      ],
      system: [
        { path: "tasks/_default.system_prompt.j2", root: 1, row: "default", wins: true },
        { path: "_default.system_prompt.j2", root: 1, row: "default", wins: false },
      ],
      partials: [{ path: "_tone.j2", root: 0 }],
      meta: { model: "m" },
      inputs: ["name", "mood", "team"],
    },
  );
  assert.throws(() => inspect(open(), "tasks/b"), PromptNotFoundError);
});

test("the hash follows the prompt's own files, and no others", () => {
  const hashAfter = (changes) => {
    const prompts = open();
    inspect(prompts, "tasks/a");
    prompts.update(changes);
    return inspect(prompts, "tasks/a").hash;
  };
  assert.equal(hashAfter({ "b.j2": "other" }), hashAfter({}));
  assert.notEqual(hashAfter({ "_tone.j2": "Be brief." }), hashAfter({}));
  assert.notEqual(hashAfter({ "tasks/a.system_prompt.j2": "" }), hashAfter({}));
});

test("outline marks overridden files, and gives each link", () => {
  const files = outline(open()).filter(({ name }) => name === "tasks/a");
  assert.deepEqual(
    files.map(({ overridden, links }) => [
      overridden,
      links.map(({ at, to }) => [at.line, at.column, to.path]),
    ]),
    [
      [false, [[5, 12, "_tone.j2"]]],
      [true, []],
    ],
  );
});

test("trace gives each piece its place", () => {
  const inputs = { name: "bo", mood: "kind", team: "T" };
  const { text, pieces } = trace(open(), "tasks/a", inputs);
  assert.equal(text, open().render("tasks/a", inputs));
  assert.deepEqual(
    pieces.map(({ text, kind, source }) => [text, kind, `${source.path}:${source.line}:${source.column}`]),
    [
      ["Hi ", "template", "tasks/a.j2:4:1"],
      ["BO", "data", "tasks/a.j2:4:7"],
      ["\n", "template", "tasks/a.j2:4:22"],
      ["Be ", "template", "_tone.j2:1:1"],
      ["kind", "data", "_tone.j2:1:7"],
      [".", "template", "_tone.j2:1:14"],
    ],
  );
  assert.deepEqual(traceMessages(open(), "tasks/a", inputs).messages[1].content, [
    { type: "text", text, pieces },
  ]);
});

test("text that no template made has no source", () => {
  const text = "You are a helpful assistant.";
  assert.deepEqual(trace(createPrompts({ "a.j2": "" }), "a", {}, { system: true }), {
    text,
    pieces: [{ text, kind: "code" }],
  });
});

test("instructions, which win as both the prompt and the system prompt, keep all their partials", () => {
  const prompts = createPrompts({ "agent/instructions.j2": '{% include "tone" %}', "_tone.j2": "" });
  assert.deepEqual(inspect(prompts, "agent/instructions").partials, [{ path: "_tone.j2", root: 0 }]);
});

test("a large integer in a header is a BigInt, so the sample inputs render", () => {
  for (const id of [2n ** 53n + 1n, -(2n ** 64n) - 1n]) {
    const header = `seed: ${id}\ninputs:\n  a: { type: integer, default: ${id} }\n  b: { enum: [${id}] }`;
    const prompts = createPrompts({ "t.j2": `---\n${header}\n---\n{{ a }} {{ b }}` });
    const { meta, inputs } = inspect(prompts, "t");
    assert.deepEqual([meta, inputs.fields.a.default, inputs.fields.b.enum], [{ seed: id }, id, [id]]);
    assert.equal(prompts.render("t", sampleInputs(inputs)), `${id} ${id}`);
  }
});
