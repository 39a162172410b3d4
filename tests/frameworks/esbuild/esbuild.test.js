import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { temporaryFolder } from "../../support/folders.js";
import { execute } from "../../support/programs.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const project = installWithSuite(new URL(".", import.meta.url));

/** Runs the bundle away from node_modules, as a deployed function is. */
function bundleAndRun(entry, options) {
  const cwd = temporaryFolder();
  const outfile = join(cwd, options.format === "esm" ? "bundle.mjs" : "bundle.cjs");
  const { warnings } = buildSync({ entryPoints: [join(project, entry)], outfile, bundle: true, ...options });
  assert.deepEqual(warnings, []);
  return execute(process.execPath, [outfile], { cwd });
}

for (const [platform, format] of [
  ["node", "cjs"],
  ["node", "esm"],
  ["browser", "iife"],
]) {
  test(`esbuild's minified ${format} bundle for ${platform} passes the suite`, () => {
    assertPassed(bundleAndRun("main.js", { platform, format, minify: true }));
  });
}

test("a minified class renders by its promptName, and never falls back without one", () => {
  const results = JSON.parse(bundleAndRun("classes.js", { minify: true }));
  assert.equal(results.withPromptName, "Summarize Emma");
  assert.match(results.byClassName, /^Prompt\w*Error: .*static promptName/s);
  assert.match(results.systemByClassName, /^Prompt\w*Error: .*static promptName/s);
});

test("a minified class renders by its own name under keepNames", () => {
  assert.deepEqual(JSON.parse(bundleAndRun("classes.js", { minify: true, keepNames: true })), {
    withPromptName: "Summarize Emma",
    byClassName: "Translate Emma",
    systemByClassName: "Be brief.",
  });
});
