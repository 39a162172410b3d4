// `diff` hides no change and invents none, in the package as it is installed.

import assert from "node:assert/strict";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { project } from "../cli/project.js";
import { folderWith, snapshot, write } from "../support/folders.js";
import { installTarball } from "../support/tarball.js";

const installed = join(installTarball(), "node_modules/promptree");

const UNREACHED = ": no example reaches these changed lines\n";
const NO_CHANGE = { status: 0, stdout: "", stderr: "No prompt changed since HEAD\n" };

function committed(files) {
  const app = project(files, installed);
  app.commit();
  return app;
}

/** By file, the lines that are listed as unreached. */
function unreached({ stdout }) {
  const sections = stdout.split("\n\n").filter((section) => section.includes(UNREACHED));
  const entries = sections.map((section) => section.split(UNREACHED));
  return Object.fromEntries(entries.map(([path, body]) => [path, body.match(/^[-+ ].*/gm)]));
}

test("changed lines that no example reaches are listed beside those that show", () => {
  const files = (word, number) => ({
    "promptree.config.js": `export default { globals: { shop: "${word}" } };`,
    "prompts/a.j2": [
      `---\nmodel: ${word}\ninputs:\n  name: { type: string }\n  vip: { optional: true }\n  tone:\n    default: ${word}\n---`,
      `Hi {{ name }}, ${word} friend`,
      "{% if vip %}",
      `Text ${word}`,
      "{{ shop }}",
      ...(word === "old" ? ["Deleted"] : []),
      "{% endif %}",
      `{% if name | length > ${number} %}Long{% endif %}`,
      `Same{% if vip %} inline ${word}{% endif %}`,
      `{% set unused = "${word}" %}`,
      `{% macro rare() %}Macro ${word}{% endmacro %}`,
      `{{ "${word}" if vip else "plain" }}`,
      `{{ name | truncate(${number}) }}`,
      `{{ name | ${word === "old" ? "lower" : "upper"} }}`,
      '{% include "part" %}',
    ].join("\n"),
    "prompts/_part.j2": `\uFEFFPart ${word}\r\n{% if vip %}Rare ${word}{% endif %}`,
    "prompts/_default.system_prompt.j2": `Be ${word}.\n{% if vip %}Kind ${word}{% endif %}`,
    "prompts/_unused.j2": word,
    "prompts/a.examples.json": '{ "one": { "name": "Al", "tone": "dry" } }',
  });
  const app = committed(files("old", 50));
  app.write(files("new", 60));
  const both = (line) => [`-${line("old", 50)}`, `+${line("new", 60)}`];
  const result = app.succeeds("diff");
  const { "prompts/a.j2": own, ...others } = unreached(result);
  const expected = [
    ...both((word) => `    default: ${word}`),
    ...both((word) => `Text ${word}`),
    "-Deleted",
    ...both((_, number) => `{% if name | length > ${number} %}Long{% endif %}`),
    ...both((word) => `Same{% if vip %} inline ${word}{% endif %}`),
    ...both((word) => `{% set unused = "${word}" %}`),
    ...both((word) => `{% macro rare() %}Macro ${word}{% endmacro %}`),
    ...both((word) => `{{ "${word}" if vip else "plain" }}`),
    ...both((_, number) => `{{ name | truncate(${number}) }}`),
    " {{ shop }}",
  ];
  assert.deepEqual(own?.toSorted(), expected.toSorted(), result.stdout);
  assert.deepEqual(others, {
    "prompts/_default.system_prompt.j2": both((word) => `{% if vip %}Kind ${word}{% endif %}`),
    "prompts/_part.j2": both((word) => `{% if vip %}Rare ${word}{% endif %}`),
    "prompts/_unused.j2": both((word) => word),
  });
  assert.match(
    app.succeeds("diff --markdown").stdout,
    /### `prompts\/_part.j2`: no example.*\n\n```diff\n@@ line 2 @@\n-/,
  );
});

test("an edit that the examples show whole lists no source line", () => {
  const app = committed({
    "prompts/a.j2": "One\n{% if v %}\nYes\n{% else %}\nNo\n{% endif %}\nGone\n",
    "prompts/a.examples.json": '{ "yes": { "v": "x" }, "no": { "v": "" } }',
  });
  app.write({ "prompts/a.j2": "Één 😀 {{ v }}\n\n{% if v %}\nYes!\n{% else %}\nNo!\n{% endif %}\n" });
  assert.deepEqual(unreached(app.succeeds("diff")), {});
});

test("a new syntax error reads as `now fails`, with no example or beyond the examples", () => {
  const app = committed({
    "prompts/plain.j2": "Hi",
    "prompts/needs.j2": "{{ name }}",
    "prompts/rare.j2": '{% if v %}{% include "part" %}{% endif %}',
    "prompts/_part.j2": "Fine",
  });
  const broken = "{% if %}";
  app.write({
    "prompts/plain.j2": broken,
    "prompts/needs.j2": broken,
    "prompts/_part.j2": broken,
    "prompts/new.j2": broken,
  });
  const { stdout } = app.succeeds("diff");
  assert.deepEqual(
    stdout.match(/^\w+(?=: now fails\n.*\w\.j2:1:)/gm),
    ["needs", "new", "plain", "rare"],
    stdout,
  );
  app.commit();
  assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
  app.write({ "prompts/needs.j2": "{{ name }}" });
  assert.match(app.succeeds("diff").stdout, /^needs: no longer fails/);
});

test("--exit-code says whether anything changed", () => {
  const app = committed({ "prompts/a.j2": "Old", "prompts/_shared.j2": "Old" });
  assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
  app.write({ "prompts/_shared.j2": "New" });
  const { status, stderr } = app.run("diff --exit-code");
  assert.deepEqual([status, stderr], [1, "1 file changed since HEAD\n"]);
  app.write({ "prompts/a.j2": "New" });
  assert.deepEqual([app.run("diff --exit-code --markdown").status, app.run("diff").status], [1, 0]);
});

test("a workspace's link is read as it was, as a root and as an import", () => {
  const shared = (word) => ({
    "packages/shared/prompts/_tone.j2": `${word} tone`,
    "packages/shared/index.js": `export const shop = "${word} shop";`,
  });
  const app = committed({
    ...shared("Old"),
    "packages/shared/package.json": '{ "type": "module", "exports": "./index.js" }',
    "web/package.json": '{ "type": "module" }',
    "web/promptree.config.js": `import { shop } from "@acme/shared";
      export default { roots: ["prompts", "../node_modules/@acme/shared/prompts"], globals: { shop } };`,
    "web/prompts/a.j2": '{% include "tone" %}\n{{ shop }}',
    "bare/prompts/a.j2": '{% include "tone" %}',
  });
  mkdirSync(join(app.cwd, "node_modules/@acme"));
  symlinkSync("../../packages/shared", join(app.cwd, "node_modules/@acme/shared"));
  const cwd = join(app.cwd, "web");
  assert.deepEqual(app.run("diff", { cwd }), NO_CHANGE);
  app.write(shared("New"));
  assert.match(app.succeeds("diff", { cwd }).stdout, /-Old tone\n-Old shop\n\+New tone\n\+New shop/);
  const { stdout } = app.succeeds("diff --root bare/prompts --root node_modules/@acme/shared/prompts");
  assert.match(stdout, /-Old tone\n\+New tone/);
});

test("a tracked file that the config reads is the old one on the old side", () => {
  const data = (word) => ({
    "data/a.txt": `${word} a`,
    "data/b.txt": `${word} b`,
    "data/c.txt": `${word} c`,
  });
  const app = committed({
    ...data("Old"),
    "promptree.config.js": `import { readFileSync } from "node:fs";
      const read = (path) => readFileSync(path, "utf8");
      const globals = { a: read("data/a.txt"), b: read(new URL("data/b.txt", import.meta.url)), here: process.cwd() };
      export default { globals, filters: { read } };`,
    "prompts/a.j2": '{{ a }}\n{{ b }}\n{{ "data/c.txt" | read }}\n{{ here }}',
  });
  assert.deepEqual(app.run("diff"), NO_CHANGE);
  app.write(data("New"));
  const before = snapshot(app.cwd);
  assert.match(app.succeeds("diff").stdout, /-Old a\n-Old b\n-Old c\n\+New a\n\+New b\n\+New c/);
  assert.deepEqual(snapshot(app.cwd), before);
});

test("the old side goes through filters and line endings, as a checkout does", () => {
  const app = committed();
  for (const way of ["clean", "smudge"]) app.git("config", `filter.rot.${way}`, "tr a-z n-za-m");
  app.write({
    ".gitattributes": "*.j2 filter=rot\n*.txt text eol=crlf\n",
    "promptree.config.js": `import { readFileSync } from "node:fs";
      export default { globals: { first: readFileSync("a.txt", "utf8").split("\\n")[0].length } };`,
    "a.txt": "one\r\ntwo\r\n",
    "prompts/a.j2": "{{ first }}\nold",
  });
  app.commit();
  assert.deepEqual(app.run("diff"), NO_CHANGE);
  app.write({ "prompts/a.j2": "{{ first }}\nnew", "a.txt": "one\r\nthree\r\n" });
  assert.equal(app.succeeds("diff").stdout, "a: changed\n@@ -1,3 +1,3 @@\n [user]\n 4\n-old\n+new\n\n");
});

test("a file that Git assumes unchanged is compared all the same", () => {
  const app = committed({ "prompts/a.j2": "Old" });
  app.git("update-index", "--assume-unchanged", "prompts/a.j2");
  app.write({ "prompts/a.j2": "New" });
  assert.match(app.succeeds("diff").stdout, /-Old\n\+New/);
});

test("from a hook in a linked worktree, at the top and in a subfolder", () => {
  const app = committed({ "prompts/a.j2": "Top", "web/prompts/b.j2": "Old" });
  const top = join(folderWith(), "linked");
  app.git("worktree", "add", "--quiet", top);
  const GIT_DIR = join(app.cwd, ".git/worktrees/linked");
  const hook = { GIT_DIR, GIT_INDEX_FILE: join(GIT_DIR, "index") };
  const environments = [hook, { ...hook, GIT_WORK_TREE: "." }, { ...hook, GIT_WORK_TREE: top }];
  write(top, { "web/prompts/b.j2": "New" });
  const before = [snapshot(top), snapshot(app.cwd)];
  for (const env of environments) {
    assert.deepEqual(app.run("diff", { cwd: top, env }), NO_CHANGE);
    const { stdout } = app.succeeds("diff", { cwd: join(top, "web"), env });
    assert.equal(stdout, "b: changed\n@@ -1,2 +1,2 @@\n [user]\n-Old\n+New\n\n");
  }
  assert.deepEqual([snapshot(top), snapshot(app.cwd)], before);
});

test("a repository that only the variables name", () => {
  const app = committed({ "prompts/a.j2": "Old" });
  const GIT_DIR = join(folderWith(), "store");
  renameSync(join(app.cwd, ".git"), GIT_DIR);
  app.write({ "prompts/a.j2": "New" });
  assert.match(app.succeeds("diff", { env: { GIT_DIR, GIT_WORK_TREE: "." } }).stdout, /-Old\n\+New/);
});

for (const [stem, command] of [
  ["promptree.config", "diff"],
  ["tools/prompts", "diff --config ../tools/prompts.ts"],
]) {
  test(`${stem}.js becomes TypeScript, and is used from a subfolder`, () => {
    const up = stem.includes("/") ? ".." : ".";
    const config = `import { shop } from "${up}/src/shop.js"; export default { roots: "${up}/texts", globals: { shop } };`;
    const shop = (word) => ({ "src/shop.ts": `export const shop: string = "${word}";` });
    const app = committed({ [`${stem}.js`]: config, ...shop("Old"), "texts/a.j2": "{{ shop }}" });
    rmSync(join(app.cwd, `${stem}.js`));
    app.write({ [`${stem}.ts`]: config });
    const cwd = join(app.cwd, "src");
    assert.deepEqual(app.run(command, { cwd }), NO_CHANGE);
    app.write(shop("New"));
    assert.match(app.succeeds(command, { cwd }).stdout, /^a: changed\n.*-Old\n\+New\n\n$/s);
  });
}

test("compiling a config is no change to its filters, but an edit is", () => {
  const config = (gap) => `import { loud } from "./dist/loud.js";
    export default { filters: { shout: text => { /* Why */ return loud( text,"${gap}", ) } } };`;
  const app = committed({
    "promptree.config.js": config(" "),
    "dist/loud.js": "export const loud = (text, gap) => text + gap;",
    "prompts/a.j2": "{% if v | length > 99 %}{{ v | shout }}{% endif %}",
  });
  assert.deepEqual(app.run("diff"), NO_CHANGE);
  rmSync(join(app.cwd, "promptree.config.js"));
  app.write({ "promptree.config.ts": config(" ") });
  assert.deepEqual(app.run("diff"), NO_CHANGE);
  app.write({ "promptree.config.ts": config("  ") });
  assert.match(
    app.succeeds("diff").stdout,
    /^a: changed, with no example.*line 1 uses a changed global or filter/s,
  );
});

test("a change in what a function closes over counts, for the prompts that use that function", () => {
  const files = (edited) => {
    const n = (name) => (name === edited ? 2 : 1);
    return {
      "promptree.config.ts": `import { readFileSync } from "node:fs";
        import { defineConfig } from "promptree";
        import * as shared from "./src/index.js";
        import { grouped, make } from "./src/filters";
        const LIMIT: number = ${n("local")}; // ${n("comment")}
        const text = readFileSync(new URL("data/x.txt", import.meta.url), "utf8");
        export default defineConfig({
          globals: { shop: "${n("global")}" },
          filters: { ...shared, ...grouped, local: (v) => v + LIMIT, made: make(${n("made")}), read: (v) => v + text },
        });`,
      "data/x.txt": `${n("read")}`,
      "src/index.ts": 'export * from "./helped.js";',
      "src/helped.ts": 'import { help as h } from "./lib.js"; export const helped = (v: number) => h(v);',
      "src/lib.ts": `export function help(v: number) { return v > ${n("helped")} ? help(v - 1) : v; }
        export const unused = ${n("unused")};`,
      "src/table.json": `{ "a": ${n("json")} }`,
      "src/filters.ts": `import table from "./table.json";
        const format = new Intl.NumberFormat("en", { maximumFractionDigits: ${n("intl")} });
        enum Size { Big = ${n("sized")} }
        const quote = ${edited === "quotes" ? "'a'" : '"a"'};
        export const grouped = { sized: (v) => v + Size.Big + quote, json: (v) => table[v], intl: (v) => format.format(v) };
        export const make = (by: number) => (v: number) => v * by;`,
    };
  };
  const names = ["local", "made", "read", "helped", "json", "intl", "sized"];
  const prompts = names.map((name) => [`prompts/${name}.j2`, `{% if v == 77 %}{{ v | ${name} }}{% endif %}`]);
  const app = committed({ ...files(), ...Object.fromEntries(prompts) });
  for (const name of names) {
    app.write(files(name));
    assert.deepEqual(app.succeeds("diff").stdout.match(/^\w+(?=: changed)/gm), [name]);
  }
  for (const name of ["comment", "global", "unused", "quotes"]) {
    app.write(files(name));
    assert.deepEqual(app.run("diff"), NO_CHANGE);
  }
});

/** The prompts that count as changed when these files change, each alone. */
function changedBy(app, paths) {
  const entries = paths.map((path) => {
    app.write({ [path]: "2" });
    const { status, stdout } = app.run("diff --exit-code");
    app.git("stash", "--include-untracked", "--quiet");
    assert.equal(status, stdout === "" ? 0 : 1);
    return [path, stdout.match(/^\S+(?=: changed)/gm)?.join(" ")];
  });
  return Object.fromEntries(entries);
}

/** For each filter, a prompt that uses it only in a branch which nothing takes. */
function rarelyUsing(...filters) {
  const uses = (name) => [`prompts/${name}.j2`, `{% if v == 77 %}{{ v | ${name} }}{% endif %}`];
  return Object.fromEntries(filters.map(uses));
}

const each = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]));

test("a changed file counts for the prompts whose code can read it, by a path that is built from parts", () => {
  const expected = {
    "data/called.txt": "called",
    "data/loaded.txt": "loaded",
    "data/helped.txt": "helped",
    "data/other.txt": undefined,
    "faq/en.md": "picked",
    "faq/en.txt": undefined,
    "snippets/a.ts": "listed",
    "shared/table.json": "required",
    "src/data/called.txt": undefined,
    "src/app.ts": undefined,
    "README.md": undefined,
  };
  const app = committed({
    ...each(Object.keys(expected), "1"),
    ...rarelyUsing("called", "loaded", "helped", "picked", "listed", "required", "pure"),
    "promptree.config.js": `import { readdirSync, readFileSync as slurp } from "node:fs";
      import { createRequire } from "node:module";
      import path, { dirname, join } from "node:path";
      import { fileURLToPath } from "node:url";
      import { readFile } from "./src/read.js";
      const here = dirname(fileURLToPath(import.meta.url));
      const require = createRequire(import.meta.url);
      const at = (...parts) => join(here, ...parts);
      const text = readFile("loaded");
      export default { filters: {
        called: () => slurp(at("data", "called.txt"), "utf8"),
        loaded: (v) => v + text,
        helped: () => readFile("helped"),
        picked(v) { const name = v + ".md"; return slurp(path.resolve("faq", name), "utf8"); },
        listed: () => readdirSync(new URL("snippets/", import.meta.url)).join(),
        required: (v) => require(\`./linked/\${v}.json\`),
        pure: (v) => [v, "README.md"].join("/"),
      } };`,
    "src/read.js": `import * as fs from "fs";
      const place = (name) => new URL(\`data/\${name}.txt\`, new URL("..", import.meta.url));
      export function readFile(name) { return fs.readFileSync(place(name), "utf8"); }`,
  });
  symlinkSync("shared", join(app.cwd, "linked"));
  app.commit();
  assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
  const all = { ...expected, "faq/new.md": "picked" };
  assert.deepEqual(changedBy(app, Object.keys(all)), all);
  rmSync(join(app.cwd, "faq/en.md"));
  assert.match(app.succeeds("diff").stdout, /uses a changed global or filter, which can read faq\/en.md @@/);
});

test("code that can read any path makes a change of data count, but not one of the app's source", () => {
  const expected = {
    "notes/a.txt": "read",
    "src/named.ts": "read",
    "src/app.ts": undefined,
    "package-lock.json": undefined,
  };
  const app = committed({
    ...each(Object.keys(expected), "1"),
    "promptree.config.js": `const fs = require("node:fs");
      module.exports = { filters: { read: (path) => fs.readFileSync(path, "utf8") } };`,
    "package.json": "{}",
    "prompts/read.j2": '{% if v == 77 %}{{ v | read }}{{ "src/named.ts" | read }}{% endif %}',
    "prompts/plain.j2": "{{ v }}",
  });
  const all = { ...expected, "comment.md": undefined };
  assert.deepEqual(changedBy(app, Object.keys(all)), all);
});

test("a changed file that a package reads for the config is a change", () => {
  const expected = {
    "locales/loaded.txt": "locales/loaded.txt",
    "locales/rendered.txt": "locales/rendered.txt",
    "locales/given.txt": "given",
    "locales/other.txt": undefined,
  };
  const app = committed({
    ...each(Object.keys(expected), "1"),
    ...rarelyUsing("given"),
    "prompts/rendered.j2": "{{ 1 | rendered }}",
    "node_modules/texts/index.js": `const { readFileSync } = require("fs");
      exports.file = (path) => readFileSync(path, "utf8");
      exports.text = (name) => exports.file("locales/" + name + ".txt");`,
    "promptree.config.ts": `import { file, text } from "texts";
      const loaded = text("loaded");
      export default { filters: {
        loaded: () => loaded,
        rendered: () => text("rendered").length,
        given: () => file("locales/given.txt"),
      } };`,
  });
  assert.deepEqual(changedBy(app, Object.keys(expected)), expected);
});

test("control characters in names, labels, lines and errors are written out", () => {
  const app = committed({ "prompts/a.j2": "Old" });
  app.write({
    "prompts/a.j2": "\x1b[2J{% if v %}\x07\x9b{% endif %}",
    "prompts/a.examples.json": '{ "\\u001b\\u009b": {} }',
    "prompts/b\x1b.j2": "\x1b{% if %}",
  });
  for (const command of ["diff", "diff --markdown"]) {
    const { stdout } = app.succeeds(command);
    assert.doesNotMatch(stdout, /(?!\n)\p{Cc}/u);
    assert.match(stdout, /\+\\x1b\[2J\{% if v %\}\\x07\\u009b/);
  }
});
