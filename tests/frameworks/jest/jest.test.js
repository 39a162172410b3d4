import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { execute } from "../../support/programs.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const cwd = installWithSuite(new URL(".", import.meta.url));

for (const environment of ["node", "jsdom"]) {
  test(`Jest passes the suite in its ${environment} environment`, () => {
    const env = { REPORT: join(cwd, `${environment}.json`) };
    const options = [`--env=${environment}`, `--cacheDirectory=${join(cwd, "cache")}`];
    execute(join(cwd, "node_modules/.bin/jest"), options, { cwd, env });
    assertPassed(readFileSync(env.REPORT, "utf8"));
  });
}
