// Control characters in names, source lines and values never reach a terminal raw.

import assert from "node:assert/strict";
import { test } from "node:test";
import { write } from "../support/folders.js";
import { execute } from "../support/programs.js";
import { installedProject } from "./installed.js";
import { ENV } from "./project.js";

const CONTROLS = "\x1b[2J\x07\x7f\x9b\u202e\u2066";
const SHOWN = String.raw`\x1b[2J\x07\u007f\u009b\u202e\u2066`;
const RAW = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;
const NAME = `a${CONTROLS}\nb`;
const skip = process.platform === "win32" && "Windows allows no such file names";

const broken = () =>
  installedProject({ [`prompts/${NAME}.j2`]: `${CONTROLS} {{ x | uper }}{% include "no" %}` });

function assertEscaped(output) {
  assert.doesNotMatch(output, RAW);
  assert.ok(output.includes(`a${SHOWN}\\nb`), output);
  assert.ok(!output.includes("\nb"), output);
}

test("every command escapes a file's name and its lines", { skip }, () => {
  const { run } = broken();
  const commands = [["check"], ["list"], ["inspect", NAME], ["render", NAME], ["render", "a"], [`--${NAME}`]];
  for (const command of [...commands, ["bundle", "--out", "a.js"], ["check", NAME]]) {
    const { stdout, stderr } = run(command);
    assertEscaped(stdout + stderr);
  }
});

test("diff escapes names, labels and values, in Markdown too", { skip }, () => {
  const { cwd, run } = installedProject({
    [`prompts/${NAME}.j2`]: "old",
    [`prompts/${NAME}.examples.json`]: JSON.stringify({ [NAME]: { text: CONTROLS } }),
  });
  const git = (command) => execute("git", command.split(" "), { cwd, env: ENV });
  git("init --quiet");
  git("add --all");
  git("-c user.name=test -c user.email=test@example.com commit --quiet --message test");
  write(cwd, { [`prompts/${NAME}.j2`]: "{{ text }}" });
  for (const command of ["diff", "diff --markdown"]) {
    const { stdout, stderr } = run(command);
    assertEscaped(stdout + stderr);
    assert.ok(stdout.includes(`+${SHOWN}`), stdout);
  }
});

test("carets stay under what they mark", () => {
  const { run } = installedProject({ "prompts/a.j2": '\x1b\t😀\u202e {% include "n\x07o" %}' });
  const excerpt = `  1 | \\x1b\t😀\\u202e {% include "n\\x07o" %}\n    |     \t${" ".repeat(19)}^^^^^^^^\n`;
  assert.ok(run("check").stdout.includes(excerpt), run("check").stdout);
  assert.ok(run("render a").stderr.includes(excerpt));
});

test("with colours on, only promptree's own get through", () => {
  const { run } = installedProject({ "prompts/a.j2": "\x1b[31m{{ x | uper }}" });
  const { stdout } = run("check", { FORCE_COLOR: "1" });
  assert.ok(stdout.includes("\x1b[31merror:\x1b[39m"));
  assert.ok(stdout.includes("1 | \\x1b[31m{{"));
});

test("JSON holds no raw control, and parses to the true text", { skip }, () => {
  const { run, json } = broken();
  for (const command of ["check --json", "list --json"]) assert.doesNotMatch(run(command).stdout, RAW);
  assert.equal(json("check")[0].file, `prompts/${NAME}.j2`);
  assert.equal(json("list")[0].name, NAME);
});

test("render gives a pipe the exact bytes, and a terminal escapes", () => {
  const { run } = installedProject({
    "prompts/a.j2": CONTROLS,
    "terminal.cjs": "process.stdout.isTTY = true;",
  });
  assert.equal(run("render a").stdout, `${CONTROLS}\n`);
  assert.equal(run("render a", { NODE_OPTIONS: "--require ./terminal.cjs" }).stdout, `${SHOWN}\n`);
  const { stdout } = run("render a --messages");
  assert.doesNotMatch(stdout, RAW);
  assert.equal(JSON.parse(stdout).messages.at(-1).content[0].text, CONTROLS);
});

test("the default onError of loadPrompts escapes", { skip }, () => {
  const { node } = installedProject({
    "prompts/a.j2": "",
    "main.js": `
      import { writeFileSync } from "node:fs";
      import { loadPrompts } from "promptree/node";
      loadPrompts("prompts", { watch: true });
      const { error } = console;
      console.error = (text) => process.exit(error(text));
      let saves = 0;
      const save = () => writeFileSync(${JSON.stringify(`prompts/${NAME}.j2`)}, "\\x1b{% if %}" + saves++);
      setInterval(save, 500);`,
  });
  assertEscaped(node(["main.js"]).stderr);
});

test("a failed Vite build escapes", { skip }, () => {
  const { node } = broken();
  const script = `
    import { build } from ${JSON.stringify(import.meta.resolve("vite"))};
    import promptree from "promptree/vite";
    const plugins = [promptree({ out: "a.js" })];
    await build({ plugins, logLevel: "silent", build: { ssr: "a.js" } }).catch(({ message }) => console.log(message));`;
  assertEscaped(node(["--input-type=module", "--eval", script], { NO_COLOR: "1" }).stdout);
});
