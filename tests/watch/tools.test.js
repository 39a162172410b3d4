import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { buildSync } from "esbuild";
import { eventually } from "../support/eventually.js";
import { write } from "../support/folders.js";
import { execute } from "../support/programs.js";
import { cliIn, installTarball } from "../support/tarball.js";
import { DEAF, ROOTS, followsChanges, followsConfig, projectIn } from "./changes.js";

const installed = installTarball();
const CLI = cliIn(installed);

/** Starts Node, and returns a function that gives all that it has printed. */
function launch(t, cwd, parameters, poll) {
  const env = { ...process.env, XDG_STATE_HOME: join(installed, "state"), ...(poll && DEAF) };
  const child = spawn(process.execPath, parameters, { cwd, env });
  t.after(() => child.kill());
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  return () => printed;
}

const TOOLS = {
  async "bundle --watch"(t, cwd, roots, poll) {
    const flags = ["--out", "gen.ts", "--watch", ...(poll ? ["--poll"] : [])];
    const problems = launch(t, cwd, [CLI, "bundle", ...roots, ...flags], poll);
    return { read: () => readFileSync(join(cwd, "gen.ts"), "utf8"), problems };
  },

  /** Like the page, it reads the project only when it is told of a change. */
  async preview(t, cwd, roots, poll) {
    const printed = launch(
      t,
      cwd,
      [CLI, "preview", ...roots, "--port", "0", ...(poll ? ["--poll"] : [])],
      poll,
    );
    const url = await eventually(() => new URL(/http:\S+\//.exec(printed())[0]));
    let project;
    const refresh = async () => (project = await (await fetch(new URL("project.json", url))).text());
    const changes = await fetch(new URL("changes", url));
    await refresh();
    changes.body.pipeTo(new WritableStream({ write: refresh })).catch(() => {});
    return { read: () => project, problems: () => project };
  },

  async loadPrompts(t, cwd, roots, poll) {
    const script = `
      const show = () => console.log(prompts.list().map((name) => prompts.render(name)).join(" "));
      const watch = { poll: ${poll}, onReload: show };
      const prompts = require("promptree/node").loadPrompts(${JSON.stringify(roots)}, { watch });
      show();
      process.stdin.resume();`;
    return { read: launch(t, cwd, ["-e", script], poll) };
  },
};

describe("the packed tools", { concurrency: true }, () => {
  for (const [name, start] of Object.entries(TOOLS)) {
    for (const poll of [false, true]) {
      test(`${name} follows files and links${poll ? " by polling" : ""}`, async (t) => {
        const cwd = projectIn(installed);
        await followsChanges(cwd, (await start(t, cwd, ROOTS, poll)).read);
      });
    }
    if (name === "loadPrompts") continue;
    test(`${name} follows a config that appears, and what it imports, broken or not`, async (t) => {
      const cwd = projectIn(installed);
      const { read, problems } = await start(t, cwd, [], false);
      await followsConfig(cwd, read, problems);
    });
  }
});

test("only watching loads chokidar: as a module, as CommonJS, and in a bundled app", () => {
  const cwd = projectIn(installed);
  // chokidar asks for the system's name as it loads, and nothing else here does.
  const spy = `const os = require("node:os"), { type } = os;
    os.type = () => (console.log("chokidar"), type());
    require("node:module").syncBuiltinESMExports();`;
  const use = 'console.log(loadPrompts("prompts", { watch: process.argv[2] === "watch" }).render("a"));';
  write(cwd, {
    "spy.cjs": spy,
    "main.js": `import { loadPrompts } from "promptree/node"; ${use}`,
    "main.cjs": `const { loadPrompts } = require("../../node_modules/promptree/pkg/cjs/node.js"); ${use}`,
  });
  const bundling = { bundle: true, platform: "node", format: "esm" };
  buildSync({ ...bundling, entryPoints: [join(cwd, "main.js")], outfile: join(cwd, "bundled.js") });
  for (const file of ["main.js", "main.cjs", "bundled.js"]) {
    const run = (mode) => execute(process.execPath, ["-r", "./spy.cjs", file, mode], { cwd, minutes: 1 });
    assert.equal(run("read"), "word-start\n", file);
    assert.equal(run("watch"), "word-start\nchokidar\n", file);
  }
});
