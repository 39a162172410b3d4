// Unsaved work: what undo, Discard, Ctrl+S and changes on disk do to it, and whose it is.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { host } from "./host.js";
import { makeProject } from "./projects.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });
const field = ({ inputs }, name) => inputs.getByLabel(name, { exact: true });
const focused = (page) => () => page.evaluate(() => document.activeElement.ariaLabel);

test("unsaved work, with a server", async (t) => {
  const project = makeProject({ "prompts/a.jinja": "a", "other/a.jinja": "other" });
  const url = await project.serve(t);
  let count = 0;

  /** Opens a new prompt. */
  async function open(t, template, examples) {
    const name = `p${++count}/x`;
    const [path, examplesPath] = [`prompts/${name}.jinja`, `prompts/${name}.examples.json`];
    project.write(path, template);
    if (examples) project.write(examplesPath, JSON.stringify(examples));
    const preview = await openPreview(t, `${url}#prompt=${name}`);
    await eventually(preview.source, template);
    return {
      ...preview,
      name,
      press: (key) => preview.page.keyboard.press(`ControlOrMeta+${key}`),
      onDisk: () => project.read(path),
      write: (text) => project.write(path, text),
      examples: () => JSON.parse(project.read(examplesPath)),
      examplesText: () => project.read(examplesPath),
      writeExamples: (examples) => project.write(examplesPath, JSON.stringify(examples)),
    };
  }

  await t.test("undo takes back what was typed, and no change on disk", async (t) => {
    const { page, code, source, replace, press, write, onDisk } = await open(t, "one\ntwo");
    await code.press("ControlOrMeta+Home");
    await page.keyboard.type("typed ");
    await press("s");
    await eventually(onDisk, "typed one\ntwo");
    write("typed one\ntwo\nthree");
    await eventually(source, /three/);
    for (const key of "zzz") await press(key);
    assert.equal(await source(), "one\ntwo\nthree");

    await replace("mine");
    await press("s");
    await eventually(onDisk, "mine");
    write("theirs");
    await eventually(source, "theirs");
    for (const key of "zzz") await press(key);
    assert.equal(await source(), "theirs");
  });

  await t.test("a conflict shows the disk's text, and comes back when Discard is undone", async (t) => {
    const { page, editor, source, replace, press, write, onDisk, notice } = await open(t, "first");
    await replace("mine");
    write("theirs");
    await eventually(() => editor.locator("pre").textContent(), "theirs");
    for (const undo of [() => press("z"), () => button(page, "Undo").click()]) {
      await button(editor, "Discard my edits").click();
      await eventually(notice, /^Discarded your edits.*undo/);
      assert.equal(await source(), "theirs");
      await undo();
      await eventually(source, "mine");
      await press("s");
      await eventually(notice, /^Not saved/);
    }
    assert.equal(onDisk(), "theirs");
  });

  await t.test("Ctrl+S saves what was being edited, on any layout", async (t) => {
    const preview = await open(t, "{{ items | join }}", { one: { items: ["a", "b"] } });
    const { page, inputs, code, replace, press, examples, onDisk } = preview;
    await replace("{{ items | join }}!");
    await field(preview, "Remove items[1]").click();
    await press("s");
    await eventually(examples, { one: { items: ["a"] } });

    await field(preview, "items[0]").fill("c");
    await button(inputs, "Save as…").click();
    await page.keyboard.type("two");
    await press("s");
    await eventually(examples, { one: { items: ["a"] }, two: { items: ["c"] } });
    await eventually(focused(page), "items[0]");
    assert.equal(onDisk(), "{{ items | join }}");

    await code.click();
    await code.dispatchEvent("keydown", { key: "ы", code: "KeyS", ctrlKey: true });
    await eventually(onDisk, "{{ items | join }}!");
  });

  await t.test("a double click saves once, and the focus returns to the field", async (t) => {
    const preview = await open(t, "{{ who }}", { one: { who: "Di" } });
    const { page, editor, inputs, replace, press, examples, notice, lastText } = preview;
    await field(preview, "who").fill("Ada");
    await button(inputs, "Save").dblclick();
    await eventually(notice, /^Saved .*json/);
    assert.equal(await focused(page)(), "who");
    await field(preview, "who").fill("Bo");
    await button(inputs, "Discard").click();
    await eventually(lastText, "Ada");
    assert.equal(await focused(page)(), "who");
    await press("z");
    await eventually(lastText, "Bo");
    assert.deepEqual(examples(), { one: { who: "Ada" } });

    await replace("edited");
    await button(editor, "Save").dblclick();
    await eventually(notice, /^Saved .*jinja/);
    assert.match(await focused(page)(), /^Template/);
  });

  await t.test("unsaved inputs outlast a new examples file, a rename and a deletion", async (t) => {
    const preview = await open(t, "{{ who }}");
    const { inputs, writeExamples, examples, lastText } = preview;
    const options = () =>
      inputs.getByRole("combobox", { name: "Example" }).getByRole("option").allTextContents();
    await field(preview, "who").fill("mine");
    writeExamples({ one: { who: "Di" } });
    await eventually(options, ["one", "no name yet (unsaved)"]);
    await eventually(lastText, "mine");
    await button(inputs, "Discard").click();
    await eventually(lastText, "Di");

    await field(preview, "who").fill("Ada");
    writeExamples({ zero: { who: "Cy" }, renamed: { who: "Di" } });
    await eventually(options, ["zero", "renamed (unsaved)"]);
    await eventually(lastText, "Ada");
    writeExamples({ zero: { who: "Cy" } });
    await button(inputs, "Save it again").click();
    await eventually(examples, { zero: { who: "Cy" }, renamed: { who: "Ada" } });
  });

  await t.test("Save as… keeps the digits of a large integer", async (t) => {
    const preview = await open(t, "{{ id + 0 }}");
    const { page, inputs, examplesText } = preview;
    await field(preview, "id").fill("9007199254740993");
    await button(inputs, "Save as…").click();
    await page.keyboard.type("one\n");
    await eventually(examplesText, /"id": 9007199254740993/);
  });

  await t.test("unsaved files are counted, and marked on a closed folder", async (t) => {
    const preview = await open(t, "{{ who }}");
    const { page, replace, name } = preview;
    await field(preview, "who").fill("Ada");
    await replace("{{ who }}!");
    await page.getByText("2 unsaved files").waitFor();
    const folder = page.getByRole("treeitem").filter({ hasText: name.split("/")[0] });
    await folder.click();
    await folder.locator(".unsaved").waitFor();
  });

  await t.test("the drafts of 0.1.0 open, or are offered", async (t) => {
    const { page, source, name } = await open(t, "{{ who }}");
    const { id } = await page.evaluate(async () => (await fetch("project.json")).json());
    const drafts = {
      [`${id} drafts 0:${name}.jinja`]: { text: "old {{ who }}", base: "{{ who }}" },
      [`${id} inputDrafts ["${name}",null]`]: { text: '{ "who": "Ada" }', base: null },
      "0123456789abcdef drafts 1:a.jinja": { text: "of other roots", base: "a" },
      "0123456789abcdef drafts 0:elsewhere.jinja": { text: "of another project", base: "" },
    };
    await page.evaluate((drafts) => {
      for (const key in drafts) localStorage.setItem(`promptree ${key}`, JSON.stringify(drafts[key]));
    }, drafts);
    await page.reload();
    await page.locator(".text", { hasText: "old Ada" }).waitFor();
    assert.equal(await button(page, "Discard them").count(), 1);
    await button(page, "Open them here").click();
    await eventually(source, "of other roots");
  });

  await t.test("a draft follows its root, and is offered when that is gone", async (t) => {
    const { page, replace, source, lastText } = await openPreview(t, `${url}#prompt=a`);
    const setRoots = (...roots) =>
      project.write("promptree.config.js", `export default ${JSON.stringify({ roots })};`);
    await eventually(source, "a");
    await replace("mine");
    setRoots("other", "prompts");
    await eventually(lastText, "other");
    await page.getByText("1 unsaved file").click();
    await button(page, "prompts/a.jinja").click();
    await eventually(source, "mine");
    setRoots("other");
    await page.getByText("unsaved edits to prompts/a.jinja").waitFor();
    setRoots("prompts");
    await eventually(lastText, "mine");
  });
});

test("unsaved work, on an exported site", async (t) => {
  const project = makeProject({
    "prompts/a.jinja": "\uFEFF{{ who }}\r\n",
    "prompts/a.examples.json": '\uFEFF{\r\n  "one": { "who": "Di", "id": 12345678901234567890 }\r\n}\r\n',
  });
  project.run("--export", "site");
  const url = await host(t, project);

  await t.test("downloads keep the BOM, the line endings and earlier examples", async (t) => {
    const preview = await openPreview(t, url);
    const { page, inputs, replace, lastText } = preview;
    async function downloaded() {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.keyboard.press("ControlOrMeta+s"),
      ]);
      return readFileSync(await download.path(), "utf8");
    }
    async function saveAs(who) {
      await field(preview, "who").fill(who);
      await button(inputs, "Save as…").click();
      await page.keyboard.type(who);
      return downloaded();
    }
    await eventually(lastText, "Di");
    await replace("{{ who }}\nmore\n");
    assert.equal(await downloaded(), "\uFEFF{{ who }}\r\nmore\r\n");
    await saveAs("Ada");
    await page.reload();
    const example = (who) => `"${who}": {\r\n    "who": "${who}",\r\n    "id": 12345678901234567890\r\n  }`;
    assert.equal(
      await saveAs("Bo"),
      project
        .read("prompts/a.examples.json")
        .replace(" }\r\n", ` },\r\n  ${example("Ada")},\r\n  ${example("Bo")}\r\n`),
    );
  });

  await t.test("two folders of one name keep their own drafts", async (t) => {
    // No test can work the system's picker, so it answers with a folder of the browser's own.
    const before = () => {
      window.showDirectoryPicker = async () => {
        let folder = await navigator.storage.getDirectory();
        for (const name of [window.picked, "prompts"])
          folder = await folder.getDirectoryHandle(name, { create: true });
        const file = await folder.getFileHandle("a.jinja", { create: true });
        await new Blob([window.picked]).stream().pipeTo(await file.createWritable());
        return folder;
      };
    };
    const { page, replace, source } = await openPreview(t, url, { before });
    async function pick(parent, expected) {
      await page.evaluate((parent) => (window.picked = parent), parent);
      await page.getByLabel("Open folder").click();
      await eventually(source, expected);
    }
    await pick("first", "first");
    await replace("edited");
    await pick("second", "second");
    await page.reload();
    await pick("first", "edited");
  });
});
