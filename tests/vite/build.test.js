import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, preview } from "vite";
import { eventually } from "../support/eventually.js";
import { compile } from "../types/compiler.js";
import { createApp, launchChromium } from "./app.js";

const SHOUTING = {
  "promptree.config.js": 'export default { filters: { shout: (text) => text + "!" } };',
  "prompts/greeting.txt.jinja": "Hello {{ name | shout }}",
};

test("a built page renders with the config's filters", async (t) => {
  const { config, logged } = await createApp(SHOUTING);
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  const browser = await launchChromium();
  t.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal(await page.textContent("#text"), "Hello you!");
  assert.doesNotMatch(logged.join("\n"), /externalized/);
});

test("an SSR build renders", async () => {
  const { root, config } = await createApp(SHOUTING);
  await build({ ...config, build: { ssr: "src/server.js" } });
  assert.equal((await import(pathToFileURL(join(root, "dist/server.js")))).text, "Hello server!");
});

test("a broken template fails the build at its line, and nothing is written", async () => {
  const { root, config } = await createApp({ "prompts/greeting.txt.jinja": "Hello\n{% if %}" });
  await assert.rejects(build(config), /greeting\.txt\.jinja:2:/);
  assert.equal(existsSync(join(root, "src/prompts.gen.ts")), false);
});

test("`vite build --watch` builds again when a template is saved", async (t) => {
  const { root, config, write } = await createApp({ "prompts/deep/_word.j2": "" });
  const watcher = await build({ ...config, build: { ssr: "src/server.js", watch: {} } });
  t.after(() => watcher.close());
  const built = () => readFileSync(join(root, "dist/server.js"), "utf8");
  await eventually(() => assert.match(built(), /Hello/));
  // The output appears a moment before watching starts, so the first save may go unseen.
  await eventually(() => {
    if (!built().includes("Rebuilt")) write({ "prompts/deep/_word.j2": "Rebuilt" });
    assert.match(built(), /Rebuilt/);
  }, 500);
});

test("the plugin's types compile where Vite is not installed", async () => {
  const { root } = await createApp({
    "plugins.ts":
      'import promptree from "promptree/vite";\nexport const plugins = [promptree({ out: "a.ts" })];',
  });
  assert.deepEqual(compile(root, "--noEmit", "plugins.ts").errors, []);
});
