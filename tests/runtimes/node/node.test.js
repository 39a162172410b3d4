import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useNode } from "../../../scripts/runtimes.js";
import { execute } from "../../support/programs.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const cwd = installWithSuite(new URL(".", import.meta.url), new URL("../disk", import.meta.url));

/** How Node before 20.19 and 22.12 loads the package. */
const AS_COMMONJS = "--no-experimental-require-module";

function assertEveryExport(verdict, printed) {
  const verdicts = JSON.parse(printed);
  assert.equal(verdicts["promptree createPrompts"], verdict);
  assert.deepEqual(
    Object.entries(verdicts).filter(([, each]) => each !== verdict),
    [],
  );
}

for (const major of [20, 24]) {
  describe(`Node ${major}`, () => {
    const node = (...parameters) => execute(useNode(major), parameters, { cwd, minutes: 2 });

    test("passes the suite by import", () => assertPassed(node("main.js")));

    test("passes the suite by require", () => assertPassed(node("main.cjs")));

    test("passes the suite on the CommonJS build", () => assertPassed(node(AS_COMMONJS, "main.cjs")));

    test("gives import and require the same objects", () => assertEveryExport("same", node("entries.cjs")));

    test("has every export in the CommonJS build", () =>
      assertEveryExport("copy", node(AS_COMMONJS, "entries.cjs")));

    test("loads a folder", () => assert.equal(node("disk.js"), "Hi Zoë. Sé breve.\n"));

    test("watches a folder", () => assert.equal(node("watch.js"), "Saved by Zoë\n"));
  });
}
