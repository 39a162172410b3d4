// The page never loses an edit, hangs, or treats text as anything but text.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { host } from "./host.js";
import { makeProject } from "./projects.js";

async function open(t, files, options) {
  const project = makeProject(files);
  const url = await project.serve(t);
  return { project, url, ...(await openPreview(t, url, options)) };
}

test("Ctrl+S saves with the file's line endings, and changes on disk show", async (t) => {
  const { project, page, code, file, source, lastText, notice } = await open(t, {
    "prompts/a.jinja": "\uFEFFone\r\ntwo\r\n",
  });
  await eventually(lastText, "one\ntwo");
  await code.press("ControlOrMeta+End");
  await page.keyboard.type("three\n");
  await page.keyboard.press("ControlOrMeta+s");
  await eventually(notice, "Saved a.jinja");
  assert.equal(project.read("prompts/a.jinja"), "\uFEFFone\r\ntwo\r\nthree\r\n");
  assert.equal(await page.getByLabel("unsaved").count(), 0);

  project.write("prompts/notes.txt", "from a note");
  project.write("prompts/a.jinja", '{% include "notes.txt" %}');
  await eventually(lastText, "from a note");
  await eventually(source, '{% include "notes.txt" %}');
  project.write("prompts/new/b.jinja", "{{ x | nothing }}");
  await eventually(() => file("new/b.jinja").getAttribute("aria-label"), "new/b.jinja, prompt, error");
  rmSync(project.at("prompts/new"), { recursive: true });
  await file("new/b.jinja").waitFor({ state: "detached" });
});

test("unsaved edits survive a reload and a restart, and never silently replace a change on disk", async (t) => {
  const preview = await open(t, { "prompts/a.jinja": "saved {{ x }}" });
  const { project, url, page, editor, inputs, replace, source, lastText, notice } = preview;
  await eventually(lastText, "saved [x]");
  await replace("mine {{ x }}");
  await inputs.getByLabel("x", { exact: true }).fill("typed");
  await page.reload();
  await eventually(lastText, "mine typed");

  await project.stop();
  await page.getByText("Server stopped").waitFor();
  await preview.code.press("ControlOrMeta+s");
  await eventually(notice, "Not saved: The server does not answer");
  project.write("prompts/a.jinja", "theirs");
  await project.serve(t, new URL(url).port);
  await editor.getByText("changed on disk").waitFor();
  await preview.code.press("ControlOrMeta+s");
  await eventually(notice, "Not saved: a.jinja has changed on disk");
  assert.deepEqual([project.read("prompts/a.jinja"), await source()], ["theirs", "mine {{ x }}"]);
  await editor.getByRole("button", { name: "Overwrite it" }).click();
  await eventually(notice, "Saved a.jinja");
  assert.equal(project.read("prompts/a.jinja"), "mine {{ x }}");

  await replace("kept");
  rmSync(project.at("prompts/a.jinja"));
  await editor.getByRole("button", { name: "Save it again" }).click();
  await eventually(() => project.read("prompts/a.jinja"), "kept");

  const tab = await preview.another();
  await eventually(tab.source, "kept");
  await tab.replace("from the other tab");
  await eventually(source, "from the other tab");
});

test("an edit that the browser cannot store is said to be at risk", async (t) => {
  const before = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  };
  const { replace, lastText, notice } = await open(t, { "prompts/a.jinja": "a" }, { before });
  await replace("edited");
  await eventually(notice, /no room for this edit/);
  await eventually(lastText, "edited");
});

test("a render that hangs is stopped, and the next one works", async (t) => {
  const { replace, lastText, failure, source } = await open(t, {
    "promptree.config.js": "export default { filters: { spin() { for (;;); } } };",
    "prompts/a.jinja": "fine",
  });
  await eventually(lastText, "fine");
  await replace("{{ 1 | spin }}");
  await eventually(failure, /did not finish in 5 seconds/);
  assert.deepEqual([await lastText(), await source()], ["fine", "{{ 1 | spin }}"]);
  await replace("fine again");
  await eventually(lastText, "fine again");
});

test("markup stays text in every view, and media is not fetched", async (t) => {
  const markup = "<img src=probe onerror=alert(1)><b>bold</b>";
  const project = makeProject({
    "prompts/a.jinja": `---\nnote: "${markup}"\n---\n${markup}{{ text }}\n{% history turns %}\n{% media url, "image/png" %}\n{% media "javascript:alert(1)" %}`,
  });
  const url = await project.serve(t);
  const inputs = { text: markup, turns: [{ role: "user", content: markup }], url: `${url}probe.png` };
  project.write("prompts/a.examples.json", JSON.stringify({ [markup]: inputs }));
  const { page, output, view, texts, code } = await openPreview(t, url);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.reload();

  await eventually(async () => (await texts()).map((text) => text.trim()), [markup + markup, markup]);
  assert.deepEqual(await output.getByRole("link").evaluateAll((links) => links.map(({ href }) => href)), [
    inputs.url,
  ]);
  await code.press("ControlOrMeta+End");
  await page.keyboard.insertText(`\n${markup}`);
  for (const name of ["Messages", "Text", "Request", "Why", "Changes"]) {
    await view(name);
    await page.locator("#output[aria-busy=false]").waitFor();
    assert.equal(await page.locator("main b, main img[src]").count(), 0, name);
  }
  assert.ok(requests.includes(`${url}project.json`));
  assert.deepEqual(
    requests.filter((request) => request.includes("probe")),
    [],
  );
});

test("the config runs with its local imports, and is followed as it changes", async (t) => {
  const { project, lastText } = await open(t, {
    "promptree.config.js": `import { defineConfig } from "promptree";
      import { shout } from './lib/filters.js'; // import "not-an-import"
      const { name } = await import("./lib/name.js");
      export default defineConfig({ jinja2: true, filters: { shout }, globals: { name } });`,
    "lib/filters.js": 'import { mark } from "../mark.js"; export const shout = (text) => text + mark;',
    "lib/name.js": 'import user from "./user.json" with { type: "json" }; export const { name } = user;',
    "lib/user.json": '{ "name": "Ada" }',
    "mark.js": 'export const mark = "!";',
    "prompts/a.jinja": "{{ name | shout }} {{ true }}",
  });
  await eventually(lastText, "Ada! True");
  project.write("mark.js", 'export const mark = "?";');
  await eventually(lastText, "Ada? True");
  project.write("other/a.jinja", "{{ true }} in another root");
  project.write("promptree.config.js", 'export default { roots: "other" };');
  await eventually(lastText, "true in another root");
});

test("a config runs with the packages that it imports, live and on a site", async (t) => {
  const project = makeProject({
    "promptree.config.js": `import { type } from "arktype";
      import * as v from "valibot";
      import z from "zod";
      import { $ZodType } from "zod/v4/core";
      const results = [type("string")("a"), v.parse(v.string(), "v"), z.null() instanceof $ZodType];
      export default { globals: { results } };`,
    "prompts/a.jinja": '{{ results | join(" ") }}',
  });
  for (const name of ["arktype", "valibot", "zod"]) project.install(name, "tests/libraries");
  project.installEsbuild();
  project.run("--export", "site");
  for (const url of [await project.serve(t), await host(t, project)]) {
    const { lastText } = await openPreview(t, url);
    await eventually(lastText, "a v true");
  }
});

test("the page reports the app's unused partial, and not a shared package's", async (t) => {
  const project = makeProject({
    "promptree.config.js": 'export default { roots: ["prompts", "shared/prompts"] };',
    "prompts/a.jinja": "a",
    "prompts/_own.jinja": "",
    "shared/package.json": "{}",
    "shared/prompts/_tone.jinja": "",
  });
  const { page } = await openPreview(t, await project.serve(t));
  const label = (name) => () =>
    page.locator(`[role=treeitem][aria-label^="${name}"]`).getAttribute("aria-label");
  await eventually(label("_own"), /warning/);
  assert.equal(await label("_tone")(), "_tone.jinja, partial");
});
