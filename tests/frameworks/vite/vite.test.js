import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PAGE, openBrowser } from "../../support/browsers.js";
import { slimPage } from "../../support/docs.js";
import { execute, start } from "../../support/programs.js";
import { freePort, serveFolder } from "../../support/servers.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const VITE = "node_modules/vite/bin/vite.js";

/** Each serves a project, and returns its address. */
const MODES = {
  async "dev server"(t, cwd) {
    const options = ["--host", "127.0.0.1", "--port", String(await freePort())];
    const { match, stop } = await start(process.execPath, [VITE, ...options], {
      cwd,
      ready: /http:\S+:\d+\//,
    });
    t.after(stop);
    return match[0];
  },

  build(t, cwd) {
    execute(process.execPath, [VITE, "build"], { cwd });
    return serveFolder(t, join(cwd, "dist"));
  },
};

const project = installWithSuite(new URL(".", import.meta.url), PAGE);
const slimProject = installWithSuite(new URL(".", import.meta.url), PAGE);
writeFileSync(join(slimProject, "page.js"), slimPage());

for (const [mode, serve] of Object.entries(MODES)) {
  test(`Vite's ${mode} passes the suite`, async (t) => {
    const visit = await openBrowser(t);
    assertPassed(await visit(await serve(t, project)));
  });

  test(`Vite's ${mode} serves the wasm of promptree/slim`, async (t) => {
    const visit = await openBrowser(t);
    assert.equal(await visit(await serve(t, slimProject)), "Hi Zoë");
  });
}
