import assert from "node:assert/strict";
import { chmodSync, closeSync, existsSync, openSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NOT_UTF8 } from "../support/folders.js";
import { execute } from "../support/programs.js";
import { CLI, project } from "./project.js";

const READERS = ["bundle --out out.js", "render a"];

test("every command's help has examples, on stdout", () => {
  const app = project();
  for (const command of ["", "new ", "render ", "check ", "bundle ", "diff "]) {
    assert.match(
      app.succeeds(`${command}--help`).stdout,
      new RegExp(`Examples:\n  \\$ promptree ${command.trim()}`),
    );
  }
  assert.match(execute(CLI, ["--version"], app), /^\d+\.\d+\.\d+\n$/);
});

test("bad usage exits with 2, and prints on stderr", () => {
  const app = project();
  for (const command of [
    [],
    "chek",
    "check --jsn",
    "render",
    "render a --system --messages",
    "new a --kind b",
    "bundle",
  ]) {
    const { status, stdout, stderr } = app.run(command);
    assert.deepEqual([status, stdout, stderr !== ""], [2, "", true], String(command));
  }
});

test("colours are off in a pipe, FORCE_COLOR turns them on, and NO_COLOR wins", () => {
  const app = project({ "prompts/a.j2": "{% if %}" });
  const isColored = (env) => app.run("check", { env }).stdout.includes("\x1b[");
  const settings = [{ CI: "1" }, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }];
  assert.deepEqual(settings.map(isColored), [false, true, false]);
});

test("a missing folder, a link loop and a file that is not UTF-8 each get one line", () => {
  const [missing, looped, latin] = [
    project(),
    project({ "prompts/a.j2": "" }),
    project({ "prompts/a.j2": NOT_UTF8 }),
  ];
  symlinkSync(".", join(looped.cwd, "prompts/again"));
  missing.fails("check", "Cannot read the folder 'prompts': it does not exist");
  for (const command of READERS) {
    missing.fails(command, "Cannot read the folder 'prompts': it does not exist");
    looped.fails(command, "'prompts/again' is a link loop: it leads back to 'prompts'");
    latin.fails(command, "'prompts/a.j2' is not UTF-8; save it with that encoding");
  }
});

test(
  "an unreadable file gets one line, unless it is unused",
  { skip: process.getuid?.() === 0 && "root reads any file" },
  () => {
    const app = project({ "prompts/a.j2": "", "prompts/unused.txt": "" });
    chmodSync(join(app.cwd, "prompts/unused.txt"), 0);
    app.succeeds("check");
    chmodSync(join(app.cwd, "prompts/a.j2"), 0);
    for (const command of READERS) app.fails(command, "Cannot read 'prompts/a.j2': permission denied");
  },
);

test("a bad config gets one line that names it", () => {
  const app = project({ "prompts/a.j2": "" });
  const reasons = {
    "export default {": /SyntaxError/,
    'import "./gone.js"': /gone\.js/,
    'throw new Error("no key")': /Error: no key/,
    "await new Promise(() => {})": /top-level `await` that never settles/,
    "export const roots = []": /default export must be an object/,
    "export default { filter: {} }": /Unknown key `filter`/,
    "export default { roots: [1] }": /must be a path/,
    "export default { out: 1 }": /`out` must be a path/,
  };
  for (const [source, reason] of Object.entries(reasons)) {
    app.write({ "promptree.config.js": source });
    const { status, stderr } = app.run("check");
    assert.equal(status, 1);
    assert.match(stderr, /^error: Cannot use 'promptree\.config\.js': .*\n$/);
    assert.match(stderr, reason);
  }
});

test("a CommonJS package may have its config in either kind of module", () => {
  const files = { "package.json": '{ "type": "commonjs" }', "texts/a.j2": "A" };
  for (const config of [
    { "promptree.config.js": 'module.exports = { roots: "texts" }' },
    { "promptree.config.mjs": 'export default { roots: "texts" }' },
  ]) {
    assert.equal(project({ ...files, ...config }).succeeds("render a").stdout, "A\n");
  }
});

test("a reader that leaves early is no error", () => {
  const { cwd } = project({ "prompts/a.j2": "line\n".repeat(200_000) });
  assert.equal(
    execute("bash", ["-o", "pipefail", "-c", '"$0" render a | head -n 1', CLI], { cwd }),
    "line\n",
  );
});

test("a config of a kind that is not read is an error, unless one that is read is beside it", () => {
  const app = project({ "prompts/a.j2": "", "promptree.config.json": "{}" });
  app.fails(
    "render a",
    "Cannot use 'promptree.config.json': the config must be one of promptree.config.js, promptree.config.mjs, promptree.config.ts, promptree.config.mts",
  );
  app.write({ "promptree.config.js": "export default {}" });
  app.succeeds("render a");
});

test("a command ends, with its output whole, although the config leaves a timer running", () => {
  const text = "line\n".repeat(150_000);
  const app = project({
    "prompts/a.j2": `${text}end`,
    "promptree.config.js": "setInterval(() => {}, 1000); export default {}",
  });
  assert.equal(app.succeeds("render a").stdout, `${text}end\n`);
  app.succeeds("check");
  assert.equal(app.run("render b").status, 1);
});

test(
  "an output that cannot be written gets one line",
  { skip: !existsSync("/dev/full") && "no /dev/full" },
  () => {
    const app = project({ "prompts/a.j2": "A" });
    for (const [mode, reason] of [
      ["w", "the system has no room left"],
      ["r", "it is not open for that"],
    ]) {
      const output = openSync("/dev/full", mode);
      const { status, stderr } = app.run("render a", { stdio: ["ignore", output, "pipe"] });
      closeSync(output);
      assert.deepEqual([status, stderr], [1, `error: Cannot write to standard output: ${reason}\n`]);
    }
  },
);

test("a module with the wrong ending is bad usage", () => {
  const message = "The generated module's name must end in .ts, .mts, .js or .mjs, unlike 'src/out.txt'";
  project({ "prompts/a.j2": "" }).fails("bundle --out src/out.txt", message, 2);
});
