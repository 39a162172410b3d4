import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NOT_UTF8 } from "../support/folders.js";
import { project } from "./project.js";

test("a finding has its place on disk, the source line and a suggestion", () => {
  const app = project({ "prompts/a.j2": "", "library/b.j2": "\n{{ name | uper }}" });
  const { status, stdout, stderr } = app.run("check prompts library");
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^library\/b\.j2:2:\d+: error: .*uper.* \[unknown-name\]\n.*\{\{ name \| uper \}\}\n.*\^+\nhelp: .*upper/,
  );
  assert.equal(stderr, "Checked 2 files: 1 error, 0 warnings\n");
});

test("one run reports everything, a bad examples file too", () => {
  const app = project({
    "prompts/a.j2": "{% if %}",
    "prompts/b.j2": '{% include "gone" %}',
    "prompts/b.examples.json": '{ "name": "Al" }',
    "prompts/c.j2": "{{ name }}",
    "prompts/c.examples.json": '{ "good": { "name": "Al" }, "bad": {} }',
  });
  const { status, stdout, stderr } = app.run("check --json");
  assert.equal(status, 1);
  assert.deepEqual(
    JSON.parse(stdout).map(({ file, code }) => `${file} ${code}`),
    [
      "prompts/b.examples.json unreadable",
      "prompts/a.j2 syntax",
      "prompts/b.j2 missing-partial",
      "prompts/c.j2 failing-example",
    ],
  );
  assert.equal(stderr, "Checked 3 files: 4 errors, 0 warnings\n");
});

test("a file that cannot be read is a finding, and hides no other", () => {
  const app = project({
    "prompts/a.j2": "{% if %}",
    "prompts/_maybe_used.j2": "",
    "library/latin.j2": NOT_UTF8,
  });
  symlinkSync("gone", join(app.cwd, "prompts/dangling.j2"));
  symlinkSync(".", join(app.cwd, "prompts/again"));
  const { status, stdout } = app.run("check prompts library --json");
  assert.equal(status, 1);
  assert.deepEqual(
    JSON.parse(stdout).map(({ root, path, code }) => `${root} ${path} ${code}`),
    ["0 again unreadable", "0 dangling.j2 unreadable", "1 latin.j2 unreadable", "0 a.j2 syntax"],
  );
  assert.equal(
    app.run("check library").stdout,
    "library/latin.j2:1:1: error: 'library/latin.j2' is not UTF-8; save it with that encoding [unreadable]\n\n",
  );
});

test("examples of no prompt are reported in the root that has them", () => {
  const app = project({ "prompts/a.j2": "", "library/gone.examples.json": '{ "one": {} }' });
  assert.match(app.run("check prompts library").stdout, /^library\/gone\.examples\.json:1:1: error: /);
});

test("warnings alone pass, and the config's filters are known", () => {
  const app = project({
    "promptree.config.js": "export default { filters: { loud: String } }",
    "prompts/a.j2": "{{ name | loud }}",
    "prompts/_unused.j2": "",
  });
  assert.equal(app.succeeds("check").stderr, "Checked 2 files: 0 errors, 1 warning\n");
});

test("ERB files point to the migration page", () => {
  const app = project({ "prompts/_p.prompt.erb": "" });
  assert.equal(app.run("check").status, 1);
  app.write({ "prompts/a.j2": '{% include "p" %}' });
  assert.match(app.run("check").stdout, /^prompts\/a\.j2:1:.*ERB.*from-ruby\.md/ms);
});

test("--strict warns of an input that a header leaves out", () => {
  const app = project({ "prompts/a.j2": "---\ninputs:\n  a: string\n---\n{{ a }}{{ b }}" });
  assert.equal(app.run("check").stdout, "");
  const { status, stdout } = app.run("check --strict");
  assert.equal(status, 1);
  assert.match(stdout, /`b` is not declared.*\[undeclared-input\]/);
});
