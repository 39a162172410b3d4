import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { write } from "../support/folders.js";
import { runNode } from "../support/programs.js";
import { cliIn, installTarball } from "../support/tarball.js";
import { projectIn } from "./changes.js";

const installed = installTarball();
const CLI = cliIn(installed);

/** `beforeRename` is code that runs before each rename, with `count` as its number. */
function bundle(cwd, beforeRename = "") {
  write(cwd, {
    "fault.cjs": `const fs = require("node:fs"), { renameSync } = fs;
      let count = 0;
      fs.renameSync = (...paths) => { count++; ${beforeRename}; renameSync(...paths); };
      require("node:module").syncBuiltinESMExports();`,
  });
  const parameters = ["-r", "./fault.cjs", CLI, "bundle", "--out", "out/gen.ts"];
  return runNode(parameters, { cwd });
}

const outputs = (cwd) => readdirSync(join(cwd, "out")).sort();

test("the draft of a killed `bundle` goes at the next, even with nothing to write", () => {
  const cwd = projectIn(installed);
  bundle(cwd);
  write(cwd, { "prompts/a.j2": "changed" });
  bundle(cwd, 'process.kill(process.pid, "SIGKILL")');
  assert.equal(outputs(cwd).length, 2);
  const kept = [`.gen.ts.${process.pid}.${randomUUID()}`, ".gen.ts.swp"];
  write(cwd, {
    "prompts/a.j2": "word-start",
    ...Object.fromEntries(kept.map((name) => [`out/${name}`, ""])),
  });
  assert.match(bundle(cwd).stderr, /is up to date/);
  assert.deepEqual(outputs(cwd), [...kept, "gen.ts"]);
});

test("a rename that is refused for a moment is tried again", () => {
  const cwd = projectIn(installed);
  const refusal = 'const code = ["EPERM", "EBUSY", "EACCES"][count - 1]; if (code) throw { code }';
  assert.equal(bundle(cwd, refusal).status, 0);
  assert.match(readFileSync(join(cwd, "out/gen.ts"), "utf8"), /word-start/);
});

test("any other failure to rename is reported, and leaves no draft", () => {
  const cwd = projectIn(installed);
  const { stderr } = bundle(cwd, 'if (count === 1) throw { code: "EROFS" }');
  assert.equal(stderr, "error: Cannot write 'out/gen.ts': the disk is read-only\n");
  assert.deepEqual(outputs(cwd), []);
});
