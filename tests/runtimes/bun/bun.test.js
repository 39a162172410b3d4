import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { execute } from "../../support/programs.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const cwd = installWithSuite(new URL(".", import.meta.url), new URL("../disk", import.meta.url));
// Bun's install script, which moves the program for this platform into place.
execute(process.execPath, ["install.js"], { cwd: join(cwd, "node_modules/bun") });

const env = { BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0" };
const bun = (file) => execute(join(cwd, "node_modules/.bin/bun"), [file], { cwd, env, minutes: 2 });

test("Bun passes the suite", () => assertPassed(bun("main.js")));

test("Bun loads a folder", () => assert.equal(bun("disk.js"), "Hi Zoë. Sé breve.\n"));

test("Bun watches a folder", () => assert.equal(bun("watch.js"), "Saved by Zoë\n"));

test("Bun runs a config, with fresh imports", () => {
  assert.equal(bun("project.js"), "one\ntwo\nword.js:2\none\ntwo\nword.ts:2\n");
});
