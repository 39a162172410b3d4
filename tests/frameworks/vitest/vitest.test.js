import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { execute } from "../../support/programs.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const cwd = installWithSuite(new URL(".", import.meta.url));

for (const pool of ["forks", "vmThreads"]) {
  test(`Vitest passes the suite in its ${pool} pool`, () => {
    const env = { REPORT: join(cwd, `${pool}.json`) };
    execute(join(cwd, "node_modules/.bin/vitest"), ["run", `--pool=${pool}`], { cwd, env });
    assertPassed(readFileSync(env.REPORT, "utf8"));
  });
}
