import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EVERY_BROWSER, PAGE, openBrowser } from "../../support/browsers.js";
import { runtimesExample } from "../../support/docs.js";
import { serveFolder } from "../../support/servers.js";
import { assertPassed, installWithSuite } from "../../support/suite.js";

const project = installWithSuite(PAGE);
writeFileSync(
  join(project, "index.html"),
  `<!doctype html>\n${runtimesExample("Browsers with no bundler")}<script type="module" src="page.js"></script>\n`,
);

for (const [browser, options] of EVERY_BROWSER) {
  test(`${browser} passes the suite with no bundler`, options, async (t) => {
    const visit = await openBrowser(t, browser);
    assertPassed(await visit(await serveFolder(t, project)));
  });
}
