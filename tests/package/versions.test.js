// The third argument of a render call, `name`, `hash` and `onRender`.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { loadPrompts, readTree } from "../../pkg/node.js";
import * as providers from "../../pkg/providers.js";
import { inspect, trace, traceMessages } from "../../pkg/tools.js";
import { temporaryFolder } from "../support/folders.js";

function folderOf(tree) {
  const folder = temporaryFolder();
  for (const [path, text] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** The paths of the files whose text the hash of `a/t` follows. The template is in a branch that is not taken. */
function reached(template, others, options) {
  const tree = { "a/t.j2": `x{% if false %}${template}{% endif %}`, ...others };
  const hash = (changes) => {
    const prompts = createPrompts({ ...tree, ...changes }, options);
    const { hash } = prompts.renderMessages("a/t");
    assert.equal(inspect(prompts, "a/t").hash, hash);
    return hash;
  };
  return Object.keys(others).filter((path) => hash({ [path]: `${tree[path]}!` }) !== hash({}));
}

test("every call checks its options", (t) => {
  const prompts = createPrompts({ "t.j2": "x" });
  const watched = loadPrompts(folderOf({ "t.j2": "x" }), { watch: true });
  t.after(watched.close);
  const calls = [prompts, watched].flatMap((each) => [each.render, each.renderSystem, each.renderMessages]);
  calls.push(...[trace, traceMessages].map((tool) => tool.bind(null, prompts)));
  calls.push((name, _, options) => inspect(prompts, name, options));
  for (const call of calls) {
    assert.deepEqual(call("t", {}, { variants: [], maxTokens: undefined }), call("t"));
    assert.throws(() => call("t", {}, { variant: ["fr"] }), /did you mean `variants`/);
    for (const variants of ["fr", [1], [undefined]])
      assert.throws(() => call("t", {}, { variants }), /array of strings/);
    for (const maxTokens of [-1, NaN, "5"])
      assert.throws(() => call("t", {}, { maxTokens }), /must be a number/);
  }
  for (const options of [5, "fr", ["fr"]])
    assert.throws(() => prompts.render("t", {}, options), /must be an object/);
  assert.throws(() => prompts.render("t", {}, { maxTokens: 5 }), /countTokens/);
  for (const option of ["onRender", "countTokens"])
    assert.throws(() => createPrompts({}, { [option]: 1 }), /must be a function/);
});

test("a call can be the callback of map", () => {
  const { render } = createPrompts({ "t.j2": "{{ n }}" });
  assert.deepEqual([{ n: 1 }, { n: 2 }].map(render.bind(null, "t")), ["1", "2"]);
});

test("the hash is the SHA-1 of each path and text, at any length", () => {
  for (let length = 1; length < 200; length++) {
    const text = "é".repeat(length % 3) + "x".repeat(length);
    const hashed = ["t.system_prompt.j2", 1, "St.j2", Buffer.byteLength(text), text].join("\0");
    const prompts = createPrompts({ "t.j2": text, "t.system_prompt.j2": "S" });
    assert.equal(prompts.renderMessages("t").hash, createHash("sha1").update(hashed).digest("hex"));
  }
});

test("the hash follows what a prompt names, and no broken file stops it", () => {
  const used = {
    "a/_p.j2": '{% extends "base" %}',
    "_base.j2": '{{ render("n.md") }}',
    "n.md": "",
    "_m.j2": "{% import %}",
    "_default.system_prompt.j2": "S",
  };
  const others = { ...used, "other.j2": "{% include %}", "b/_default.system_prompt.j2": "" };
  assert.deepEqual(reached('{% include "p" %}{% import "m" as m %}', others), Object.keys(used));
});

test("a default counts unless the prompt cannot use it", () => {
  const fallback = "_default.system_prompt.j2";
  const follows = (tree) =>
    new Set(["A", "B"].map((text) => createPrompts({ ...tree, [fallback]: text }).renderMessages("t").hash))
      .size > 1;
  const own = '{% role "system" %}S{% role "user" %}';
  assert.equal(follows({ "t.j2": `${own}x` }), false);
  assert.equal(follows({ "t.j2": "x", "t.system_prompt.j2": "S" }), false);
  assert.equal(follows({ "t.j2": `{% if false %}${own}{% endif %}x` }), true);
});

test("the hash follows each file that a computed name can mean", () => {
  const others = {
    "tones/_warm.j2": '{% include "sign" %}',
    "tones/wry.md": "",
    "tones/old/dry.prompt.j2": "",
    "_sign.j2": "",
    "a/_tone_x.j2": "",
    "_tone_y.j2": "",
    "b/notes.md": "",
  };
  for (const [name, paths] of [
    ['"tones/" ~ k', ["tones/_warm.j2", "tones/wry.md", "tones/old/dry.prompt.j2", "_sign.j2"]],
    ['"../tones/w" ~ k', ["tones/_warm.j2", "tones/wry.md", "_sign.j2"]],
    ['"tones/%s.md" | format(k)', ["tones/wry.md"]],
    ['"tones/" ~ k ~ "/dry"', ["tones/old/dry.prompt.j2"]],
    ['k ~ "/sign"', ["_sign.j2"]],
    ['".." ~ k ~ ".md"', ["tones/wry.md", "b/notes.md"]],
    ['"tone_" ~ k', ["a/_tone_x.j2", "_tone_y.j2"]],
    ['k ~ ".md"', ["tones/wry.md", "b/notes.md"]],
    ['"sign" if k else "tone_x"', ["_sign.j2", "a/_tone_x.j2"]],
    ["k", Object.keys(others)],
  ]) {
    assert.deepEqual(reached(`{% include ${name} %}`, others), paths, name);
  }
  assert.deepEqual(
    reached(
      '{% include "b/" ~ k %}',
      { "b/x.md": '{% include "y.md" %}', "y.md": "", "z.md": "" },
      { jinja2: true },
    ),
    ["b/x.md", "y.md"],
  );
});

test("a file that an earlier root hides does not count", () => {
  const first = { "t.j2": '{% include "tones/" ~ k %}', "tones/_a.j2": "A" };
  const hash = (text) => createPrompts([first, { "tones/_a.j2": text }]).renderMessages("t", { k: "a" }).hash;
  assert.equal(hash("B"), hash("C"));
});

test("the hash is the same from memory, a folder and its tree, however the files were saved", () => {
  for (const name of ['"tones/" ~ k', '("tones/" ~ k) | trim']) {
    const tree = {
      "t.j2": `A\n{% include ${name} ignore missing %}\n`,
      "tones/a.md": "B\n",
      "tones/_b.j2": "C\n",
    };
    const saved = Object.fromEntries(
      Object.entries(tree).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
    );
    const folder = folderOf({ ...saved, "unused.md": "", "old.prompt.erb": "" });
    const hashes = [
      createPrompts(tree),
      createPrompts(saved),
      loadPrompts(folder),
      createPrompts(readTree(folder)),
    ].map((prompts) => prompts.renderMessages("t", { k: "b" }).hash);
    assert.equal(new Set(hashes).size, 1, name);
  }
});

test("onRender hears of each call that succeeds", () => {
  const reports = [];
  const prompts = createPrompts(
    { "tasks/reply.j2": "{{ q }}" },
    { onRender: (report) => reports.push(report) },
  );
  const { name, hash } = prompts.renderMessages("Tasks::Reply", { q: 1 });
  prompts.render({ promptName: "tasks/reply", q: 2 });
  prompts.renderSystem("tasks/reply", {}, { variants: ["none"] });
  assert.throws(() => prompts.render("tasks/reply"));
  assert.equal(traceMessages(prompts, name, { q: 1 }).hash, hash);
  assert.deepEqual(reports, Array(3).fill({ name: "tasks/reply", hash, variants: [] }));
});

test("what onRender throws, the call throws, and the prompts still render", () => {
  const failures = [new RangeError("full")];
  const [failure] = failures;
  const onRender = () => {
    if (failures.length > 0) throw failures.pop();
  };
  const prompts = createPrompts({ "t.j2": "x" }, { onRender });
  assert.throws(
    () => prompts.render("t"),
    (thrown) => thrown === failure,
  );
  assert.equal(prompts.render("t"), "x");
});

test("no adapter passes the version on", () => {
  const result = createPrompts({ "t.j2": "x" }).renderMessages("t");
  const { messages, meta } = result;
  for (const adapt of Object.values(providers)) assert.deepEqual(adapt(result), adapt({ messages, meta }));
});

test("the hash and the variants follow the files that a call's variants choose", () => {
  const tree = {
    "t.prompt.j2": '---\nmodel: a\n---\nA {% include "tones/" ~ k %}',
    "t.prompt+fr.j2": 'B {% include "tones/" ~ k %}',
    "tones/_x.j2": "X",
    "tones/_x+acme.j2": "Y",
    "other.prompt.j2": "",
    "other.prompt+de.j2": "",
  };
  const report = (variants, changes) => {
    let heard;
    const prompts = createPrompts({ ...tree, ...changes }, { onRender: (report) => (heard = report) });
    prompts.render("t", { k: "x" }, { variants });
    assert.equal(inspect(prompts, "t", { variants }).hash, heard.hash);
    return heard;
  };
  const follows = (variants, changes) => report(variants, changes).hash !== report(variants).hash;
  assert.deepEqual(report(["de", "acme", "none", "fr", "acme"]).variants, ["acme", "fr"]);
  assert.deepEqual(report(["de"]), report([]));
  assert.equal(new Set([[], ["fr"], ["acme"], ["acme", "fr"]].map((each) => report(each).hash)).size, 4);
  assert.equal(follows(["acme"], { "tones/_x+acme.j2": "Z" }), true);
  assert.equal(follows(["acme"], { "tones/_x.j2": "Z" }), false);
  assert.equal(follows([], { "tones/_x+acme.j2": "Z" }), false);
  assert.equal(follows(["fr"], { "t.prompt.j2": "---\nmodel: b\n---\n" }), true);
  assert.equal(follows(["fr"], { "t.prompt.j2": "---\nmodel: a\n---\nC" }), false);
});

test("the hash follows the overrides that a prompt can reach", () => {
  const reports = [];
  const tree = { "t.j2": '{% include "tones/" ~ k %}', "tones/_x.j2": "X", "other.j2": "" };
  const base = createPrompts(tree, { onRender: ({ hash }) => reports.push(hash) });
  const hash = (overrides, options) => base.with(overrides, options).renderMessages("t", { k: "x" }).hash;
  const plain = base.renderMessages("t", { k: "x" }).hash;
  assert.equal(hash({ other: "changed" }), plain);
  assert.equal(hash({ t: "A" }), hash({ t: "A" }));
  const changed = [{ t: "A" }, { t: "B" }, { "tones/_x.j2": "Y" }, { "tones/_new.j2": "Y" }];
  assert.equal(new Set([plain, ...changed.map((each) => hash(each))]).size, 5);
  reports.length = 0;
  assert.equal(hash({ t: "{{ typo }}" }, { onError() {} }), plain);
  assert.deepEqual(reports, [plain]);
});
