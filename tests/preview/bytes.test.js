// The page shows the app's bytes, or says why it cannot: live, on a site, and in a picked folder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { host } from "./host.js";
import { makeProject } from "./projects.js";

const warningsOf = (page) => () => page.locator(".warnings").textContent();

const MIXED_IMPORTS = {
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  "src/filters.ts": `import old from "old"; import mark from "./mark.cjs";
    export const shout = (text: string) => old(text) + mark;`,
  "src/mark.cjs": 'module.exports = "!";',
  "node_modules/old/package.json": "{}",
  "node_modules/old/index.js": "module.exports = (text) => text.toUpperCase();",
};

test("a config with code renders in Node, and is followed as it changes", async (t) => {
  const project = makeProject({
    ...MIXED_IMPORTS,
    "promptree.config.ts": `import { basename } from "node:path"; import { shout } from "@/filters";
      export default {
        filters: { shout, basename, local: (n: number) => n.toLocaleString(), quit: () => process.exit(3) },
        globals: { shop: globalThis.process?.env.SHOP ?? "none" },
      };`,
    "prompts/a.jinja": '{{ shop | shout }} {{ "a/b" | basename }} {{ 1234.5 | local }} {{ id }}',
    "prompts/a.examples.json": '{ "one": { "id": 9007199254740993 } }',
  });
  const env = { SHOP: "acme", LC_ALL: "de_DE.UTF-8" };
  const url = await project.serve(t, 0, env);
  const { page, lastText, replace, failure } = await openPreview(t, url, { locale: "en-US" });
  await eventually(lastText, "ACME! b 1.234,5 9007199254740993");
  await page.getByText("No problems").waitFor();
  assert.equal(await warningsOf(page)(), "");

  await replace("{{ 1 | quit }}");
  await eventually(failure, /stopped the renderer: it exited with status 3/);
  await replace("{{ shop | shout }}");
  await eventually(lastText, "ACME!");
  project.write("src/mark.cjs", 'module.exports = "?";');
  await eventually(lastText, "ACME?");

  await project.stop();
  await project.serve(t, new URL(url).port, { SHOP: "other" });
  await eventually(lastText, "OTHER?");

  project.write("promptree.config.ts", "export default {");
  project.write("prompts/a.examples.json", "[]");
  await eventually(warningsOf(page), /Cannot use 'promptree\.config\.ts'.*a\.examples\.json cannot be used/);
});

test("a config of plain data renders in the browser", async (t) => {
  const project = makeProject({
    "promptree.config.js": "export default { jinja2: true, globals: { shop: { name: process.env.SHOP } } };",
    "prompts/a.jinja": "{{ shop.name }}",
  });
  const { lastText, replace } = await openPreview(t, await project.serve(t, 0, { SHOP: "acme" }));
  await eventually(lastText, "acme");
  await project.stop();
  await replace("{{ shop.name }} {{ true }}");
  await eventually(lastText, "acme True");
});

test("a site", async (t) => {
  const project = makeProject({
    ...MIXED_IMPORTS,
    "promptree.config.ts": `import { defineConfig } from "promptree"; import { shout } from "@/filters";
      import { hour } from "clock";
      export default defineConfig({ filters: { shout, hour }, globals: { path: process.env.PATH ?? "none" } });`,
    "node_modules/clock/package.json": '{ "type": "module", "main": "index.js" }',
    "node_modules/clock/index.js": `if (process.env.NODE_ENV === "test") console.log("testing");
      export const hour = (time) => new Date(time).getHours();`,
    "prompts/a.jinja": '{{ "hi" | shout }}',
    "prompts/broken.jinja": "{% if %}",
  });
  project.installEsbuild();
  const { stdout, stderr } = project.run("--export", "site");
  const url = await host(t, project);

  await t.test("says what it publishes, and what will not work", () => {
    assert.match(
      stdout,
      /promptree\.config\.ts\n {2}src\/filters\.ts\n {2}src\/mark\.cjs\n {2}the package clock\n {2}the package old\n$/,
    );
    assert.match(stderr, /promptree\.config\.ts reads Node's environment.*uses `path` fails/);
    assert.match(stderr, /The package clock reads the time zone/);
    assert.match(stderr, /broken\.jinja:1:\d+ will fail on the site/);
    for (const computed of [project.folder, process.env.PATH])
      assert.ok(!project.read("site/project.json").includes(computed));
  });

  await t.test("runs the bundled config, at a path with no trailing slash too", async (t) => {
    const { page, lastText, replace, failure } = await openPreview(t, url.slice(0, -1));
    await eventually(lastText, "HI!");
    assert.match(await warningsOf(page)(), /reads Node's environment.*reads the time zone/);
    await replace("{{ path }}");
    await eventually(failure, /`path` comes from Node's environment/);
  });

  const preview = await openPreview(t, url, { before: () => (window.showDirectoryPicker = undefined) });
  const { page, lastText, failure, replace } = preview;
  async function openFolder(files) {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByLabel("Open folder").click(),
    ]);
    await chooser.setFiles(makeProject(files).folder);
  }

  await t.test("opens a folder whose config is TypeScript", async () => {
    await openFolder({
      "promptree.config.ts":
        'import { up } from "./up"; export default { filters: { up }, globals: { key: process.env.KEY! } };',
      "up.ts": "export const up = (text: string) => text.toUpperCase();",
      "prompts/a.jinja": '{{ "typed" | up }}',
    });
    await eventually(lastText, "TYPED");
  });

  await t.test("opens a folder whose config cannot run, and says what it left out", async () => {
    await openFolder({
      "promptree.config.ts": `import { format } from "date-fns"; import { filters } from "app";
        const roots = ["texts", "../shared"];
        export default { roots, jinja2: true, filters, globals: { today: format(new Date()), shop: { name: "Acme" } } };`,
      "texts/a.jinja": "{{ true }} {{ shop.name }}",
    });
    await eventually(lastText, "True Acme");
    assert.match(
      await warningsOf(page)(),
      /imports "date-fns".*tell its filters.*'\.\.\/shared' is left out/,
    );
    await replace("{{ today }}");
    await eventually(failure, /`today` comes from the config/);
  });

  await t.test("offers jinja2 mode for a folder that has no config", async () => {
    await openFolder({ "a.jinja": "is {{ true }}" });
    await eventually(lastText, "is true");
    await page.getByLabel("jinja2 mode").click();
    await eventually(lastText, "is True");
  });
});
