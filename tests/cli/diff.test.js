import assert from "node:assert/strict";
import { readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { folderWith, snapshot, write } from "../support/folders.js";
import { committed, project } from "./project.js";

const ONE_EXAMPLE = '{ "one": { "name": "Al" } }';

const titles = ({ stdout }) => stdout.match(/^\w.*: (changed|added|removed|.*fails).*$/gm) ?? [];

test("a partial's change shows in each prompt that uses it, and nothing is touched or left behind", () => {
  const app = committed({
    "prompts/_tone.j2": "Be brief.",
    "prompts/a.j2": 'Hi {{ name }}\n{% include "tone" %}',
    "prompts/a.examples.json": ONE_EXAMPLE,
    "prompts/same.j2": "Same",
  });
  assert.deepEqual(app.run("diff"), { status: 0, stdout: "", stderr: "No prompt changed since HEAD\n" });
  app.write({ "prompts/_tone.j2": "Be warm." });
  const [before, TMPDIR] = [snapshot(app.cwd), folderWith()];
  assert.deepEqual(app.run("diff", { env: { TMPDIR } }), {
    status: 0,
    stdout: 'a with "one": changed\n@@ -1,3 +1,3 @@\n [user]\n Hi Al\n-Be brief.\n+Be warm.\n\n',
    stderr: "1 prompt changed since HEAD\n",
  });
  assert.deepEqual(snapshot(app.cwd), before);
  assert.deepEqual(readdirSync(TMPDIR), []);
  assert.ok(
    app.run("diff", { env: { FORCE_COLOR: "1" } }).stdout.includes("\x1b[32m+Be \x1b[7mwarm\x1b[27m."),
  );
});

test("added, removed and failing prompts, and those without examples", () => {
  const prompt = (name, text) => ({
    [`prompts/${name}.j2`]: text,
    [`prompts/${name}.examples.json`]: ONE_EXAMPLE,
  });
  const app = committed({
    ...prompt("breaks", "{{ name }}"),
    ...prompt("mended", "{% if %}"),
    ...prompt("removed", "Gone"),
    ...prompt("stuck", "{{ other }}"),
    "prompts/needs_inputs.j2": "{{ name }}",
    "prompts/plain.j2": "Old",
    "prompts/gains_example.j2": "{{ name }}",
  });
  for (const ending of ["j2", "examples.json"]) rmSync(join(app.cwd, `prompts/removed.${ending}`));
  app.write({
    ...prompt("added", "New"),
    ...prompt("breaks", "{{ nmae }}"),
    ...prompt("mended", "Fine"),
    ...prompt("gains_example", "{{ name }}"),
    "prompts/needs_inputs.j2": "{{ name }}!",
    "prompts/plain.j2": "New",
  });
  assert.deepEqual(titles(app.succeeds("diff")), [
    'added with "one": added',
    'breaks with "one": now fails',
    'mended with "one": no longer fails',
    "needs_inputs: changed, with no example to show how",
    "plain: changed",
    'removed with "one": removed',
    'stuck with "one": still fails',
  ]);
});

test("a change that no render shows is reported, for the prompts that it can affect", () => {
  const config = (s, mark) => `const mark = "${mark}";
    export default { globals: { s: "${s}", same: new Map([[1, 2n]]) }, filters: { loud: (text) => text + mark } };`;
  const branch = (text) => `x{% if v %}${text}{% endif %}`;
  const files = (word) => ({
    "prompts/branch.j2": branch(word),
    "prompts/untried.j2": branch(word),
    "prompts/_part.j2": word,
    "prompts/comment.j2": `Fixed{# ${word} #}`,
  });
  const app = committed({
    ...files("old"),
    "promptree.config.js": config("old", "."),
    "prompts/untried.examples.json": ONE_EXAMPLE,
    "prompts/computed.j2": "{% include which %}",
    "prompts/global.j2": "Glob {{ s }} {{ y }}",
    "prompts/rare_global.j2": "{% if y | length > 99 %}{{ s }}{% endif %}",
    "prompts/filter.j2": "{{ y | loud }}",
    "prompts/other.j2": "{{ same | length }} {{ y }}",
  });
  assert.deepEqual(app.run("diff"), { status: 0, stdout: "", stderr: "No prompt changed since HEAD\n" });
  app.write({ ...files("new"), "promptree.config.js": config("new", "!") });
  assert.deepEqual(
    titles(app.succeeds("diff")),
    ["branch", "computed", "filter", "global", "rare_global", "untried"].map(
      (name) => `${name}: changed, with no example to show how`,
    ),
  );
});

test("text cannot pass for the start of a message", () => {
  const app = committed({ "prompts/a.j2": "Hi\n[assistant]\nHello" });
  app.write({ "prompts/a.j2": 'Hi\n{% role "assistant" %}\nHello' });
  assert.equal(
    app.succeeds("diff").stdout,
    "a: changed\n@@ -1,4 +1,4 @@\n [user]\n Hi\n-\\[assistant]\n+[assistant]\n Hello\n\n",
  );
});

test("an example that fails as it did is shown, and is no change", () => {
  const app = committed({ "prompts/a.j2": "{{ other }}", "prompts/a.examples.json": ONE_EXAMPLE });
  const clean = app.succeeds("diff");
  assert.deepEqual(
    [titles(clean), clean.stderr],
    [['a with "one": still fails'], "No prompt changed since HEAD\n"],
  );
  assert.match(app.succeeds("diff --markdown").stdout, /^## No prompt changed since/);
  app.write({ "prompts/a.j2": "{{ another }}" });
  const edited = app.succeeds("diff");
  assert.deepEqual(
    [titles(edited), edited.stderr],
    [['a with "one": fails differently'], "1 prompt changed since HEAD\n"],
  );
});

test("a change of meta or of the system prompt counts, against any ref", () => {
  const app = committed({ "prompts/a.j2": "---\nmodel: small\n---\nHi" });
  app.write({
    "prompts/a.j2": "---\nmodel: large\n---\nHi",
    "prompts/_default.system_prompt.j2": "Be kind.",
  });
  app.commit();
  assert.match(
    app.succeeds("diff HEAD~1").stdout,
    /-model: "small"\n\+model: "large"\n\+\[system\]\n\+Be kind\./,
  );
});

test("the old side has its own config, with its own imports and roots", () => {
  const config = (root) => `import { defineConfig } from "promptree"; import { shop } from "./src/shop.js";
    import { mark } from "./dist/mark.js"; export default defineConfig({ roots: "${root}", globals: { shop, mark } });`;
  const app = committed({
    "promptree.config.js": config("old"),
    "src/shop.js": 'export const shop = "Old shop";',
    "dist/mark.js": 'export const mark = "!";',
    "old/a.j2": "{{ shop }}{{ mark }}",
  });
  renameSync(join(app.cwd, "old"), join(app.cwd, "new"));
  app.write({ "promptree.config.js": config("new"), "src/shop.js": 'export const shop = "New shop";' });
  const before = snapshot(app.cwd);
  assert.match(app.succeeds("diff").stdout, /^a: changed\n.*-Old shop!\n\+New shop!/s);
  assert.deepEqual(snapshot(app.cwd), before);
});

test("an old config or examples file that is broken gets a warning", () => {
  const app = committed({
    "promptree.config.js": "export default {",
    "prompts/a.j2": "Old",
    "prompts/a.examples.json": "",
  });
  app.write({
    "promptree.config.js": "export default {}",
    "prompts/a.j2": "New",
    "prompts/a.examples.json": ONE_EXAMPLE,
  });
  const result = app.succeeds("diff");
  assert.deepEqual(titles(result), ['a with "one": changed']);
  assert.match(
    result.stderr,
    /^warning: At HEAD: Cannot use 'promptree\.config\.js'.*\nwarning: At HEAD: 'prompts\/a\.examples\.json' is not/,
  );
});

test("from a package's folder, through links, and with roots that Git does not manage", () => {
  const outside = folderWith({ "_far.j2": "far" });
  const app = project({
    "web/prompts/a.j2": '{% include "shared/near" %}{% include "far" %}{% include "installed" %}',
    "common/_near.j2": "old",
    "node_modules/library/_installed.j2": "installed",
  });
  symlinkSync("../../common", join(app.cwd, "web/prompts/shared"));
  app.commit();
  write(app.cwd, { "common/_near.j2": "new" });
  const roots = ["prompts", outside, "../node_modules/library"].flatMap((root) => ["--root", root]);
  const { stdout } = app.succeeds(["diff", ...roots], { cwd: join(app.cwd, "web") });
  assert.match(stdout, /-old\n\+new\n far\n installed/);
});

test("all is new if the commit had no prompts", () => {
  const app = committed();
  app.write({ "prompts/a.j2": "New" });
  assert.deepEqual(titles(app.succeeds("diff")), ["a: added"]);
});

test("a prompt's text cannot leave its Markdown fence, or steer the terminal", () => {
  const app = committed({ "prompts/a.j2": "```\nold", "prompts/a.examples.json": '{ "`x`\\n# y": {} }' });
  app.write({ "prompts/a.j2": "```\n\x1b[2J" });
  assert.equal(
    app.succeeds("diff --markdown").stdout,
    "## 1 prompt changed since `HEAD`\n\n### `a` with `` `x`\\n# y ``: changed\n\n" +
      "````diff\n@@ -1,3 +1,3 @@\n [user]\n ```\n-old\n+\\x1b[2J\n````\n",
  );
  assert.match(app.succeeds("diff").stdout, /\+\\x1b\[2J/);
});

test("no repository and an unknown ref each get one line", () => {
  const app = project({ "prompts/a.j2": "" });
  const { status, stderr } = app.run("diff", {
    env: { LC_ALL: "C", GIT_CEILING_DIRECTORIES: dirname(app.cwd) },
  });
  assert.equal(status, 1);
  assert.match(stderr, /^error: Git failed: not a git repository.*\n$/);
  app.commit();
  app.fails("diff nowhere", "Git knows no commit by the name 'nowhere'");
});

test("a schema's change shows in the prompts that name it, and in no other", () => {
  const config = (plan) => `const schema = (plan) => ({
  "~standard": { version: 1, vendor: "test", validate: (value) => ({ value: { plan, ...value } }) },
});
export default { schemas: { Customer: schema("${plan}") } };
`;
  const app = committed({
    "promptree.config.mjs": config("free"),
    "prompts/shown.j2": "---\ninputs: Customer\n---\n{{ plan }}",
    "prompts/shown.examples.json": ONE_EXAMPLE,
    "prompts/unshown.j2": "---\ninputs: Customer\n---\n{{ name }} {{ plan }}",
    "prompts/other.j2": "{{ name }}",
  });
  assert.equal(app.run("diff").stdout, "");
  app.write({ "promptree.config.mjs": config("pro") });
  const { stdout } = app.run("diff");
  assert.match(stdout, /^-free\n\+pro$/m);
  assert.match(stdout, /^unshown/m);
  assert.doesNotMatch(stdout, /^other/m);
});
