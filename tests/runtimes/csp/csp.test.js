import assert from "node:assert/strict";
import { test } from "node:test";
import { EVERY_BROWSER, PAGE, openBrowser } from "../../support/browsers.js";
import { runtimesExample } from "../../support/docs.js";
import { serveFolder } from "../../support/servers.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const project = installWithSuite(new URL(".", import.meta.url), PAGE);

const POLICY = runtimesExample("Content-Security-Policy").replace("Content-Security-Policy:", "").trim();
const policy = (text) => ({ "content-security-policy": `${text}; require-trusted-types-for 'script'` });

for (const [browser, options] of EVERY_BROWSER) {
  test(`${browser} under a strict Content-Security-Policy`, options, async (t) => {
    const visit = await openBrowser(t, browser);
    const strict = await serveFolder(t, project, policy(POLICY.replace(" 'wasm-unsafe-eval'", "")));
    const withWasm = await serveFolder(t, project, policy(POLICY));

    await t.test("promptree/slim passes the suite with 'wasm-unsafe-eval'", async () => {
      assertPassed(await visit(`${withWasm}slim.html`));
    });

    await t.test("promptree and promptree/tools render with 'wasm-unsafe-eval'", async () => {
      assert.equal(await visit(`${withWasm}inline.html`), "Hi Zoë");
      assert.equal(await visit(`${withWasm}tools.html`), "Hi Zoë");
    });

    await t.test("without it, each entry says what to add", async () => {
      for (const page of ["slim.html", "inline.html"]) {
        assert.match(await visit(strict + page), /^PromptError: .*Add 'wasm-unsafe-eval' to script-src/s);
      }
    });
  });
}
