import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PAGE, openBrowser } from "../../support/browsers.js";
import { slimPage } from "../../support/docs.js";
import { execute } from "../../support/programs.js";
import { serveFolder } from "../../support/servers.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const cwd = installWithSuite(new URL(".", import.meta.url), PAGE);

async function buildAndVisit(t, entry) {
  const printed = execute(process.execPath, ["build.js", entry], { cwd });
  assert.equal(printed, "webpack compiled successfully\n");
  const visit = await openBrowser(t);
  return visit(await serveFolder(t, cwd));
}

test("webpack's production build passes the suite", async (t) => {
  assertPassed(await buildAndVisit(t, "./page.js"));
});

test("webpack emits the wasm of promptree/slim", async (t) => {
  writeFileSync(join(cwd, "slim.js"), slimPage());
  assert.equal(await buildAndVisit(t, "./slim.js"), "Hi Zoë");
});
