import assert from "node:assert/strict";
import { cpSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openBrowser } from "../../support/browsers.js";
import { runtimesExample } from "../../support/docs.js";
import { temporaryFolder } from "../../support/folders.js";
import { execute, start } from "../../support/programs.js";
import { fetchText, freePort } from "../../support/servers.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const project = installWithSuite(new URL(".", import.meta.url));
writeFileSync(join(project, "next.config.js"), runtimesExample("Next.js"));

/** Builds the standalone output, and moves it away from the project's node_modules as a Dockerfile does. */
function deploy(bundler) {
  execute(join(project, "node_modules/.bin/next"), ["build", `--${bundler}`], { cwd: project, minutes: 10 });
  const folder = join(temporaryFolder(), "app");
  renameSync(join(project, ".next/standalone"), folder);
  cpSync(join(project, ".next/static"), join(folder, ".next/static"), { recursive: true });
  return folder;
}

for (const bundler of ["turbopack", "webpack"]) {
  test(`Next.js's standalone output from ${bundler}`, async (t) => {
    const cwd = deploy(bundler);
    const env = { HOSTNAME: "127.0.0.1", PORT: String(await freePort()) };
    const { stop } = await start(process.execPath, ["server.js"], { cwd, env, ready: /Ready in/ });
    t.after(stop);
    const address = `http://${env.HOSTNAME}:${env.PORT}/`;

    await t.test("a server route passes the suite", async () => {
      assertPassed(await fetchText(`${address}server`));
    });

    await t.test("a server route loads a folder that the config has added to the output", async () => {
      assert.equal(await fetchText(`${address}disk`), "Hi Zoë");
    });

    await t.test("a route in the edge runtime passes the suite", async () => {
      assertPassed(await fetchText(`${address}api/edge`));
    });

    await t.test("a client component renders on the server, and passes the suite in a browser", async (t) => {
      assert.match(await fetchText(address), /<h1>Hi Zoë<\/h1>/);
      const visit = await openBrowser(t);
      assertPassed(await visit(address));
    });
  });
}
