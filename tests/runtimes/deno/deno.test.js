import assert from "node:assert/strict";
import { test } from "node:test";
import { useDeno } from "../../../scripts/runtimes.js";
import { temporaryFolder } from "../../support/folders.js";
import { execute } from "../../support/programs.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const cwd = installWithSuite(new URL(".", import.meta.url), new URL("../disk", import.meta.url));
const env = { DENO_DIR: temporaryFolder() };
const deno = (...parameters) =>
  execute(useDeno(), ["run", "--no-prompt", ...parameters], { cwd, env, minutes: 2 });

test("Deno passes the suite with no permissions", () => assertPassed(deno("main.js")));

test("Deno loads a folder with permission to read only that", () => {
  assert.equal(deno("--allow-read=prompts", "disk.js"), "Hi Zoë. Sé breve.\n");
});

test("Deno watches a folder", () => {
  assert.equal(deno("--allow-read=.", "--allow-write=prompts", "watch.js"), "Saved by Zoë\n");
});

test("Deno runs a config, with fresh imports", () => {
  const permissions = ["--allow-read", "--allow-write=.", "--allow-env", "--allow-sys"];
  assert.equal(deno(...permissions, "project.js"), "one\ntwo\nword.js:2\none\ntwo\nword.ts:2\n");
});
