// Giving a project the case suite, and judging the report that its engine sends back.

import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { loadCases } from "../cases/load.js";
import { installTarball } from "./tarball.js";

const cases = loadCases();

/**
 * Like `installTarball`, and adds `suite.js` and `suite.cjs`. Each exports `runSuite(api)`, which takes the
 * `promptree` module and returns a report for `assertPassed`.
 * @param {...(string | URL)} folders
 */
export function installWithSuite(...folders) {
  const project = installTarball(...folders);
  // Parsed from text, because a `__proto__` key means something else in an object literal.
  const contents = `import { checkEngine } from "./engine-checks.js";
export const runSuite = (api) => checkEngine(api, JSON.parse(${JSON.stringify(JSON.stringify(cases))}));`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  buildSync({ stdin, bundle: true, format: "esm", outfile: join(project, "suite.js") });
  buildSync({ stdin, bundle: true, format: "cjs", outfile: join(project, "suite.cjs") });
  return project;
}

/** @param {string} report What `runSuite` returned, as JSON. */
export function assertPassed(report) {
  assert.match(report, /^\{/);
  const { failures, ...checks } = JSON.parse(report);
  const after = ["Hi ZOË", "Hi ZOË"];
  assert.deepEqual(checks, {
    cases: cases.length,
    stackOverflow: { error: "nesting in compare.jinja", after },
    outOfMemory: { error: "memory in hoard.jinja", after },
    classInstance: "Crème has 3 words: un 🍮",
  });

  const wrong = failures.map(
    ({ name, expected, actual }) => `${name}\n  expected ${expected}\n  actual   ${actual}`,
  );
  assert.equal(wrong.length, 0, `These cases failed:\n${wrong.join("\n")}`);
}
