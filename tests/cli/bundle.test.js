import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { lstatSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually } from "../support/eventually.js";
import { saveAtomically, snapshot } from "../support/folders.js";
import { CLI, ENV, project } from "./project.js";

test("the module renders with the config, keeps text as text, and holds no unused file", async () => {
  const awkward = "`${process.exit(3)}` \\ */ </script> \u2028";
  const app = project({
    "promptree.config.js": 'export default { out: "src/gen.js", globals: { shop: "Shop" } }',
    "prompts/a.j2": '{{ shop }} {% include "text.txt" %}',
    "prompts/text.txt": awkward,
    "prompts/a.examples.json": '{ "secret": {} }',
    "prompts/production.env": "secret",
  });
  assert.deepEqual(app.succeeds("bundle"), {
    status: 0,
    stdout: "",
    stderr: "Wrote src/gen.js and src/gen.d.ts from 2 files\n",
  });
  assert.equal((await app.import("src/gen.js")).prompts.render("a"), `Shop ${awkward}`);
  assert.doesNotMatch(app.read("src/gen.js"), /secret/);
});

test("output that is current is not written again, and --check never writes", () => {
  const app = project({ "prompts/a.j2": "one\n" });
  const stale = "Out of date: gen.ts. Run `promptree bundle` without --check";
  app.fails("bundle --out gen.ts --check", stale);
  app.succeeds("bundle --out gen.ts");
  app.write({ "prompts/a.j2": "one\r\n", "gen.ts": app.read("gen.ts").replaceAll("\n", "\r\n") });
  const { ino } = statSync(join(app.cwd, "gen.ts"));
  assert.equal(app.succeeds("bundle --out gen.ts").stderr, "gen.ts is up to date\n");
  app.succeeds("bundle --out gen.ts --check");
  app.write({ "prompts/a.j2": "two" });
  app.fails("bundle --out gen.ts --check", stale);
  assert.equal(statSync(join(app.cwd, "gen.ts")).ino, ino);
});

test("a broken tree leaves the old output untouched", () => {
  const app = project({ "prompts/a.j2": "good" });
  app.succeeds("bundle --out gen.js");
  app.write({ "prompts/a.j2": "{% if %}", "prompts/b.j2": '{% include "gone" %}' });
  const before = snapshot(app.cwd);
  const { status, stderr } = app.run("bundle --out gen.js");
  assert.equal(status, 1);
  assert.match(
    stderr,
    /^prompts\/a\.j2:1:.*\[syntax\].*\nprompts\/b\.j2:1:.*\nerror: The templates have 2 errors, so nothing was written\n$/s,
  );
  assert.deepEqual(snapshot(app.cwd), before);
});

test("an unknown filter is only a warning, since the app may supply it", () => {
  const { stderr } = project({ "prompts/a.j2": "{{ x | own }}" }).succeeds("bundle --out gen.js");
  assert.match(stderr, /^warning: prompts\/a\.j2:1:\d+: .*own/);
});

test("what goes against a declaration is only a warning, since it renders", () => {
  const header = "---\ninputs:\n  plan: { enum: [free] }\n  name: string\n---\n";
  const body = '{{ plan == "pro" }}{% if name.first %}{% endif %}{% for c in name %}{% endfor %}';
  const app = project({ "prompts/a.j2": header + body });
  assert.equal(app.succeeds("bundle --out gen.js").stderr.match(/^warning: prompts\/a\.j2:6:/gm).length, 3);
});

test("a prompt called system is only a warning, since the app may render it", () => {
  const { stderr } = project({ "prompts/system.j2": "Help." }).succeeds("bundle --out gen.js");
  assert.match(stderr, /^warning: prompts\/system\.j2:1:1: .*system prompt/);
});

test("a user's file is never overwritten, and neither file of a pair is written alone", () => {
  const app = project({ "prompts/a.j2": "", "mine.ts": "mine", "pair.d.ts": "mine" });
  const before = snapshot(app.cwd);
  app.fails("bundle --out mine.ts", "promptree did not generate 'mine.ts', so it will not overwrite it");
  app.fails("bundle --out pair.js", "promptree did not generate 'pair.d.ts', so it will not overwrite it");
  app.fails(
    "bundle --out mine.ts/gen.ts",
    "Cannot write 'mine.ts/gen.ts': a file stands where a folder should",
  );
  assert.deepEqual(snapshot(app.cwd), before);
});

test("an output that is a link stays one", () => {
  const app = project({ "prompts/a.j2": "one" });
  app.succeeds("bundle --out real.ts");
  symlinkSync("real.ts", join(app.cwd, "link.ts"));
  app.write({ "prompts/a.j2": "second text" });
  app.succeeds("bundle --out link.ts");
  assert.ok(lstatSync(join(app.cwd, "link.ts")).isSymbolicLink());
  assert.match(app.read("real.ts"), /second text/);
});

test("ERB files are left out with a warning, and fail if there is nothing else", () => {
  const app = project({ "prompts/old.prompt.erb": "<%= 1 %>" });
  const text =
    "'prompts/old.prompt.erb' is an ERB template, which promptree leaves out; docs/from-ruby.md in the package translates ERB to Jinja line for line";
  app.fails("bundle --out gen.ts", text);
  app.write({ "prompts/a.j2": "" });
  assert.equal(app.succeeds("bundle --out gen.ts").stderr, `warning: ${text}\nWrote gen.ts from 1 file\n`);
  assert.doesNotMatch(app.read("gen.ts"), /\.erb/);
});

test("--watch follows templates and the config, and outlives broken edits of both", async (t) => {
  const app = project({ "prompts/a.j2": "{% if %}", "other/b.j2": "other root" });
  const env = { ...process.env, ...ENV };
  const child = spawn(process.execPath, [CLI, "bundle", "--out", "gen.ts", "--watch"], { cwd: app.cwd, env });
  t.after(() => child.kill());
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const reports = (pattern) => eventually(() => assert.match(stderr, pattern));
  const writes = (pattern) => eventually(() => assert.match(app.read("gen.ts"), pattern));

  await reports(/\[syntax\]/);
  saveAtomically(app.cwd, "prompts/a.j2", "mended");
  await writes(/mended/);
  renameSync(join(app.cwd, "prompts/a.j2"), join(app.cwd, "prompts/renamed.j2"));
  await writes(/renamed\.j2/);
  saveAtomically(app.cwd, "promptree.config.js", "export default {");
  await reports(/Cannot use 'promptree\.config\.js'/);
  app.write({ "promptree.config.js": 'export default { roots: ["other"] }' });
  await writes(/other root/);
  app.write({ "other/b.j2": "edited there" });
  await writes(/edited there/);
  rmSync(join(app.cwd, "promptree.config.js"));
  await writes(/mended/);
});
