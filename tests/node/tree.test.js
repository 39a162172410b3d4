import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PromptError, PromptNotFoundError } from "promptree";
import { loadPrompts, readTree, readTrees } from "promptree/node";
import { NOT_UTF8, folderWith } from "./folder.js";

test("a tree holds templates and the files that they name, sorted, and nothing else", () => {
  const folder = folderWith({
    "z.j2": '{% include "data/policy.md" %}{% include other %}{% include ".env" ignore missing %}',
    "a/_partial.txt.jinja": '{{ render("notes.txt") }}',
    "a/notes.txt": "notes",
    "data/policy.md": '{% include "secrets.env" %}',
    "secrets.env": "KEY=1",
    "customers.csv": "name",
    "logo.png": NOT_UTF8,
    "z.examples.json": "{}",
    "z.j2~": "backup",
    "old.prompt.erb": "<%= 1 %>",
    ".env": "KEY=1",
    ".hidden/b.j2": "hidden",
  });
  assert.deepEqual(Object.keys(readTree(folder)), [
    "a/_partial.txt.jinja",
    "a/notes.txt",
    "data/policy.md",
    "z.j2",
  ]);
});

test("a template may name a file of another root", () => {
  const roots = [
    folderWith({ "a.j2": '{% include "terms.txt" %}' }),
    folderWith({ "terms.txt": "T", "x.txt": "X" }),
  ];
  assert.deepEqual(readTrees(roots)[1], { "terms.txt": "T" });
  assert.equal(loadPrompts(roots).render("a"), "T");
});

test("a tree is the same whatever the line endings, the BOM and the form of its names", () => {
  const windows = folderWith({ "cafe\u0301.j2": "\uFEFFone\r\ntwo\r\n" });
  assert.deepEqual(readTree(pathToFileURL(windows)), { "café.j2": "one\ntwo\n" });
  assert.equal(loadPrompts(folderWith({ "a.j2": "a\r\r\nb" })).render("a"), "a\r\nb");
});

test("a file in use that is not UTF-8 is refused by name", () => {
  for (const [bad, others] of [
    ["a.j2", {}],
    ["b.txt", { "a.j2": '{% include "b.txt" %}' }],
  ]) {
    const folder = folderWith({ ...others, [bad]: NOT_UTF8 });
    const message = `'${join(folder, bad)}' is not UTF-8; save it with that encoding`;
    assert.throws(() => readTree(folder), { name: "PromptError", message });
  }
});

test("links are followed, and a dangling one matters only if it is needed", () => {
  const [folder, outside] = [folderWith(), folderWith({ "a.j2": "A" })];
  symlinkSync(outside, join(folder, "one"));
  symlinkSync(outside, join(folder, "two"));
  symlinkSync(join(outside, "a.j2"), join(folder, "b.j2"));
  symlinkSync("nowhere", join(folder, "unused.txt"));
  assert.deepEqual(readTree(folder), { "b.j2": "A", "one/a.j2": "A", "two/a.j2": "A" });
  symlinkSync("nowhere", join(folder, "c.j2"));
  assert.throws(() => readTree(folder), { message: `Cannot read '${folder}/c.j2': it does not exist` });
});

test("a link loop is refused by name", () => {
  const [up, self] = [folderWith({ "sub/a.j2": "" }), folderWith()];
  symlinkSync("..", join(up, "sub/up"));
  symlinkSync("self", join(self, "self"));
  assert.throws(() => readTree(up), { message: `'${up}/sub/up' is a link loop: it leads back to '${up}'` });
  assert.throws(() => readTree(self), { message: `Cannot follow '${self}/self': its links form a loop` });
});

test("an ERB file in a template's place points to the migration page", () => {
  const prompts = loadPrompts(
    folderWith({ "a.prompt.erb": NOT_UTF8, "_p.txt.erb": "", "b.j2": '{% include "p" %}' }),
  );
  assert.deepEqual(prompts.list(), ["b"]);
  assert.throws(() => prompts.render("a"), PromptNotFoundError);
  for (const name of ["a", "b"]) assert.throws(() => prompts.render(name), /docs\/from-ruby\.md/);
});

test("the default root is prompts, else app/prompts", (t) => {
  const start = process.cwd();
  t.after(() => process.chdir(start));
  process.chdir(folderWith({ "prompts/a.j2": "", "app/prompts/b.j2": "" }));
  assert.deepEqual(loadPrompts().list(), ["a"]);
  process.chdir(folderWith({ "app/prompts/b.j2": "" }));
  assert.deepEqual(loadPrompts().list(), ["b"]);
  process.chdir(folderWith());
  assert.throws(() => loadPrompts(), { message: "Cannot read the folder 'prompts': it does not exist" });
});

test("options reach the renderer, and bad arguments are PromptErrors", () => {
  const folder = folderWith({ "a.j2": "{{ x | twice }}" });
  assert.equal(loadPrompts(folder, { globals: { x: 2 }, filters: { twice: (x) => x * 2 } }).render("a"), "4");
  const calls = [[3], [""], [[]], [join(folder, "a.j2")], [folder, null], [folder, { filter: {} }]];
  calls.push([folder, { watch: "yes" }], [folder, { watch: { onChange() {} } }]);
  for (const call of calls) assert.throws(() => loadPrompts(...call), PromptError);
});
