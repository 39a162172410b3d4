// `promptree preview --export`, and the site that it writes.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAgreesWithNode } from "./agreement.js";
import { eventually, openPreview } from "./browser.js";
import { host } from "./host.js";
import { SUPPORT, makeProject } from "./projects.js";

test("the exported example project", async (t) => {
  const project = makeProject(SUPPORT);
  project.installEsbuild();
  const { stdout } = project.run("--export", "site");
  const url = await host(t, project);

  await t.test("is said to publish what it does, in the words of the docs", () => {
    const docs = readFileSync(new URL("../../docs/preview.md", import.meta.url), "utf8");
    assert.equal(stdout, /^\$ npx promptree preview --export site\n(.*?)^```/ms.exec(docs)[1]);
    assert.ok(!project.read("site/project.json").includes(project.folder));
  });

  await t.test("works under a sub-path with no network, and agrees with Node on every example", async (t) => {
    const preview = await openPreview(t, url);
    await eventually(preview.path, /help_chat/);
    await assertAgreesWithNode(preview, project);

    await preview.replace("An edit");
    await preview.page.reload();
    await eventually(preview.source, "An edit");
    const [download] = await Promise.all([
      preview.page.waitForEvent("download"),
      preview.code.press("ControlOrMeta+s"),
    ]);
    assert.equal(readFileSync(await download.path(), "utf8"), "An edit");
  });

  await t.test("says that it needs a server when it is opened as a file", async (t) => {
    const { page } = await openPreview(t, pathToFileURL(project.at("site/index.html")).href);
    assert.match(await page.getByRole("alert").textContent(), /Serve this folder over HTTP/);
  });

  await t.test("opens a local project in a browser that can only read it", async (t) => {
    const local = makeProject({
      "promptree.config.js":
        'import { up } from "./up.js"; export default { roots: ["a", "./b/"], filters: { up } };',
      "up.js": "export const up = (text) => text.toUpperCase();",
      "a/hello.jinja": '{{ who | up }} {% include "note.txt" %}',
      "a/hello.examples.json": '{ "one": { "who": "ada" } }',
      "a/unused.bin": Buffer.from([0xff]),
      "b/note.txt": "from b",
    });
    const { page, lastText } = await openPreview(t, url, {
      before: () => (window.showDirectoryPicker = undefined),
    });
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByLabel("Open folder").click(),
    ]);
    await chooser.setFiles(local.folder);
    await eventually(lastText, "ADA from b");
    assert.deepEqual(await page.getByRole("treeitem").allTextContents(), ["a", "hello", "./b/", "note.txt"]);
  });

  await t.test("opens a local folder in a browser that can write to it", async (t) => {
    // No test can work the system's picker, so it answers with the browser's private folder.
    const before = () => (window.showDirectoryPicker = () => navigator.storage.getDirectory());
    const { page, editor, code, replace, lastText, notice } = await openPreview(t, url, { before });
    const onDisk = (text) =>
      page.evaluate(async (text) => {
        const file = await (
          await navigator.storage.getDirectory()
        ).getFileHandle("a.jinja", { create: true });
        if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return (await file.getFile()).text();
      }, text);
    await onDisk("one\r\n");
    await page.getByLabel("Open folder").click();
    await eventually(lastText, "one");
    await replace("two\n");
    await code.press("ControlOrMeta+s");
    await eventually(notice, "Saved a.jinja");
    assert.equal(await onDisk(), "two\r\n");

    await replace("mine");
    await onDisk("theirs");
    await code.press("ControlOrMeta+s");
    await editor.getByText("changed on disk").waitFor();
    assert.equal(await onDisk(), "theirs");
  });
});

test("an export replaces its own files and no others", () => {
  const project = makeProject({
    "prompts/a.jinja": "first",
    "site/CNAME": "mine",
    "taken/index.html": "mine",
  });
  const exportTo = (folder) => project.run("--export", folder);
  assert.match(exportTo("taken").stderr, /^error: 'taken\/index\.html' is not as an export left it/);
  assert.deepEqual(readdirSync(project.at("taken")), ["index.html"]);

  assert.equal(exportTo("site").status, 0);
  project.write("prompts/a.jinja", "second");
  assert.equal(exportTo("site").status, 0);
  assert.match(project.read("site/project.json"), /second/);
  assert.equal(project.read("site/CNAME"), "mine");

  project.write("site/style.css", "edited");
  assert.equal(exportTo("site").status, 1);
  assert.equal(project.read("site/style.css"), "edited");
  rmSync(project.at("site/style.css"));
  symlinkSync("../elsewhere.css", project.at("site/style.css"));
  assert.equal(exportTo("site").status, 1);
  assert.ok(!existsSync(project.at("elsewhere.css")));
});

test("an export holds the config's source, and no value that it read from the environment", () => {
  const project = makeProject({
    "promptree.config.js": `const path = process.env.PATH, steps = 7 * 1234567;
      export default { globals: { path }, defaultSystem: path, limits: { steps } };`,
    "prompts/a.jinja": "a",
  });
  assert.equal(project.run("--export", "site").status, 0);
  assert.match(project.read("site/project.json"), /process\.env\.PATH/);
  for (const computed of [process.env.PATH, 7 * 1234567])
    assert.ok(!project.read("site/project.json").includes(computed));
});

test("an export warns of a config that no browser can link", () => {
  const configs = {
    'import "./a.js";': /form a cycle \(promptree\.config\.js → a\.js → b\.js → a\.js\)/,
    'import "./c.cjs";': /c\.cjs is neither an ES module nor JSON/,
    'import "old";': /imports "old", which is not a file of the project; with esbuild installed/,
    'import "server";': /node_modules\/server\/index\.js: Could not resolve "node:fs"/,
  };
  for (const [imports, warning] of Object.entries(configs)) {
    const files = {
      "a.js": 'import "./b.js";',
      "b.js": 'import "./a.js";',
      "c.cjs": "",
      "node_modules/old/package.json": "{}",
      "node_modules/old/index.js": "",
      "node_modules/server/package.json": '{ "type": "module", "main": "index.js" }',
      "node_modules/server/index.js": 'import "node:fs";',
      "prompts/a.jinja": "a",
    };
    const project = makeProject({ ...files, "promptree.config.js": `${imports} export default {};` });
    if (imports.includes("server")) project.installEsbuild();
    assert.match(project.run("--export", "site").stderr, warning);
  }
});
