import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createPrompts, PromptError, PromptNotFoundError } from "promptree";
import { loadPrompts, readTree, readTrees } from "promptree/node";
import { NOT_UTF8, folderWith } from "../support/folders.js";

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

test("no link leads to a dotfile, and node_modules is never scanned", () => {
  const project = folderWith({
    ".env": "SECRET",
    ".private/a.j2": "SECRET",
    "vault/env": "SECRET",
    "prompts/t.j2": '{% include "notes/" ~ k ignore missing %}',
    "prompts/notes/real.txt": "real",
    "prompts/node_modules/pkg/a.j2": "{% broken",
    "prompts/..data/mounted.j2": "mounted",
  });
  const links = {
    ".env.local": "vault/env",
    "prompts/notes/direct.txt": "../../.env",
    "prompts/notes/chained.txt": "../../.env.local",
    "prompts/folder": "../.private",
    "prompts/inside.j2": "../.private/a.j2",
    "prompts/mounted.j2": "..data/mounted.j2",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(project, path));
  assert.deepEqual(Object.keys(readTree(join(project, "prompts"))), ["mounted.j2", "notes/real.txt", "t.j2"]);
  symlinkSync("a.j2", join(project, ".private/b.j2"));
  assert.deepEqual(Object.keys(readTree(join(project, ".private"))), ["a.j2", "b.j2"]);
});

test("the files that a computed name's start and end match are read", () => {
  const folder = folderWith({
    "a/t.j2": '{% include k ~ ".md" ignore missing %}{{ render("faq/{}.txt".format(k)) }}',
    "a/x.md": "M",
    "faq/x.txt": "F",
    "faq/x.csv": "",
    "x.txt": "",
  });
  assert.deepEqual(Object.keys(readTree(folder)), ["a/t.j2", "a/x.md", "faq/x.txt"]);
  assert.equal(loadPrompts(folder).render("a/t", { k: "x" }), "MF");
  const nested = folderWith({
    "t.j2": '{% include k ~ ".md" %}',
    "a.md": '{% include "b.txt" %}',
    "b.txt": "B",
  });
  assert.equal(loadPrompts(nested, { jinja2: true }).render("t", { k: "a" }), "B");
});

test("a name is followed back to where the file writes it", () => {
  const tag = "{% include n ignore missing %}";
  for (const template of [
    `{% set n = "notes/x.md" %}${tag}`,
    `{% set folder = "notes/" %}{% set n = folder ~ k %}{% set n = n ~ ".md" %}${tag}`,
    `{% with n = (k ~ ".md") | lower %}{% set n = "notes/" ~ n %}${tag}{% endwith %}`,
    `{% set n = ["notes", k ~ ".md"] | join("/") %}${tag}`,
    `{% set n = "notes/x.md" if k else other %}${tag}`,
    `{% set n = other | default("notes/x.md") %}${tag}`,
    `{% set n = {"x": "notes/x.md"}[k] %}${tag}`,
    `{% for n in ["none.md", "notes/x.md"] %}${tag}{% endfor %}`,
    `{% macro m(a, n) %}${tag}{% endmacro %}{{ m("keys.csv", "notes/x.md") | trim }}`,
    `{% macro m(a=1, n="none.md") %}${tag}{% endmacro %}{{ m(n="notes/x.md") }}`,
    `{% macro m(n="notes/x.md") %}{{ render(n) }}{% endmacro %}{{ m() }}`,
  ]) {
    const tree = readTree(folderWith({ "t.j2": template, "notes/x.md": "X", "keys.csv": "" }));
    assert.equal(createPrompts(tree).render("t", { k: "x" }), "X", template);
    assert.ok(!("keys.csv" in tree), template);
  }
});

test("a file that was not read is never taken for a missing one", () => {
  for (const template of ["{% include n ignore missing %}", '{% include [n, "_empty.j2"] %}']) {
    const files = { "t.j2": template, "_empty.j2": "", "_p.j2": "P" };
    const folder = folderWith({ ...files, "notes/x.md": "X", "y.txt": "Y", ".env": "" });
    assert.deepEqual(readTree(folder), { ...files, ".unread": "notes/x.md\ny.txt" });
    for (const options of [{}, { jinja2: true }]) {
      for (const prompts of [
        loadPrompts(folder, options),
        createPrompts(readTree(folder, options), options),
      ]) {
        assert.throws(
          () => prompts.render("t", { n: "notes/x.md" }),
          /on disk, but it was not read; write its/,
        );
        assert.equal(prompts.render("t", { n: "_p.j2" }), "P");
        for (const n of ["none.md", ".env"]) assert.equal(prompts.render("t", { n }), "");
      }
    }
  }
});

test("a list that its tag does not write passes over no file that was not read", () => {
  const render = (files, names, options) =>
    createPrompts(readTree(folderWith({ "_p.j2": "P", ...files }), options), options).render("t", { names });
  const tag = { "t.j2": "{% include names %}" };
  assert.equal(render(tag, ["none", "gpt-4.1", "none.jinja", "p"]), "P");
  assert.throws(() => render({ ...tag, "x.md": "X" }, ["x.md", "p"]), /may be on disk and unread; write/);
  assert.throws(() => render({ ...tag, NOTES: "N" }, ["NOTES", "p"]), /on disk, but it was not read/);
  assert.throws(() => render({ ...tag, "x.md": "X" }, ["x.md", "_p.j2"], { jinja2: true }), /was not read/);
  assert.equal(render({ ...tag, "x.md": "X" }, ["y.md", "_p.j2"], { jinja2: true }), "P");

  for (const list of ['names + ["p"]', '["none"] + names + ["p"]', '[names[0], "p"] if names else "p"']) {
    assert.throws(() => render({ "t.j2": `{% include ${list} %}`, "x.md": "X" }, ["x.md"]), /on disk/, list);
  }
  for (const template of [
    '{% include ["faq/" ~ names ~ ".md"] + ["p"] %}',
    '{% set all = ["faq/" ~ names ~ ".md", "p"] %}{% include all %}',
    '{% set all = ["faq/" ~ names ~ ".md"] + ["p"] %}{% include all %}',
    '{% set all = ["p"] %}{% do all.insert(0, "faq/" ~ names ~ ".md") %}{% include all %}',
  ]) {
    const files = { "t.j2": template, "faq/x.md": "X" };
    assert.deepEqual([render(files, "x"), render(files, "y")], ["X", "P"], template);
  }
});

test("a template with a wrong header still brings in the files that it names", () => {
  const files = { "t.j2": '---\na: [\n---\n{% include "p.md" %}', "p.md": "P" };
  assert.deepEqual(readTree(folderWith({ ...files, "other.md": "" })), files);
});

test("a computed name passes over a binary file, but not text in another encoding", () => {
  const tree = { "t.j2": '{% include "tones/" ~ k %}', "tones/logo.png": Buffer.from([0x89, 0x50, 0]) };
  assert.deepEqual(Object.keys(readTree(folderWith(tree))), ["t.j2"]);
  assert.throws(() => readTree(folderWith({ ...tree, "tones/a.txt": NOT_UTF8 })), /a\.txt' is not UTF-8/);
  const utf16 = Buffer.from("café", "utf16le");
  assert.throws(() => readTree(folderWith({ ...tree, "tones/a.txt": utf16 })), /a\.txt' is not UTF-8/);
});

test("a system prompt with no Jinja ending is noticed, and a file named like a prompt is not", () => {
  const prompts = loadPrompts(folderWith({ "a.j2": "A", a: "script", "a.system_prompt.md": "S" }));
  assert.equal(prompts.render("a"), "A");
  assert.throws(() => prompts.renderSystem("a"), /rename it to 'a\.system_prompt\.jinja'/);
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

test("a folder may be a file: URL in a string, as `import.meta.resolve` gives it", () => {
  const url = pathToFileURL(folderWith({ "a.j2": "A" }));
  assert.equal(loadPrompts(url.href).render("a"), "A");
  assert.throws(() => loadPrompts(new URL("data:,a")), /must be a path or a file: URL/);
});
