// Creating, renaming and deleting files in the page.

import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { host } from "./host.js";
import { makeProject } from "./projects.js";

function managing({ page }) {
  const dialog = page.getByRole("dialog");
  const button = (name) => page.getByRole("button", { name, exact: true });
  async function attempt(opener, name, kind) {
    await button(opener).click();
    if (kind) await dialog.getByLabel("Kind").selectOption(kind);
    await dialog.getByRole("textbox").fill(name);
    await page.keyboard.press("Enter");
  }
  return {
    attempt,
    dialog,
    button,
    report: () => page.locator(".report").textContent(),
    async submit(...answers) {
      await attempt(...answers);
      await dialog.waitFor({ state: "detached" });
    },
  };
}

test("files, through the server", async (t) => {
  const project = makeProject({
    "prompts/a/reply.prompt.jinja": '\uFEFF{% include "tone" %}, {% include "./sign" %}\r\n{{ x }}\r\n',
    "prompts/a/reply.prompt+fr.jinja": '{% extends "reply" %}',
    "prompts/a/reply.system_prompt.jinja": "System",
    "prompts/a/reply.examples.json": '{ "one": { "x": 1 } }\r\n',
    "prompts/a/_tone.jinja": "Plain",
    "prompts/a/_sign.jinja": "Bye",
    "prompts/_rules.jinja": "Rules",
    "prompts/c/user.jinja":
      "😀 {% include ['none', 'rules'] %} rules {{ render('_rules.jinja') }}\n{% include which ignore missing %}",
    "prompts/taken.j2": "Taken",
    "prompts/_old.jinja": "\uFEFFOld\r\n",
    "prompts/d.jinja": '{% include "old" %}',
    "prompts/e/terms.jinja": '{% include "policy.md" %}',
    "prompts/policy.md": "\uFEFFNo {{ refunds }}\r\n",
    "prompts/policy+fr.md": "Non",
    "prompts/notes.md": "Never read",
    "outside/x.jinja": "Outside",
  });
  const url = await project.serve(t);
  const preview = await openPreview(t, url);
  const { page, inputs, code, file, path, source, lastText, replace } = preview;
  const { dialog, button, report, submit } = managing(preview);

  await t.test("a rename never takes a name that is in use", async () => {
    await file("a/reply.prompt.jinja").click();
    await button("Rename file").click();
    for (const [name, problem] of [
      ["taken", "taken.j2 exists already."],
      ["../out", "Write a name such as"],
    ]) {
      await dialog.getByRole("textbox").fill(name);
      await dialog.getByText(problem).waitFor();
      assert.ok(await button("Rename").isDisabled());
    }
    await button("Cancel").click();
  });

  await t.test("a prompt moves with its relatives, its includes and its unsaved edits", async () => {
    await code.press("ControlOrMeta+End");
    await page.keyboard.insertText("draft");
    await inputs.getByLabel("x", { exact: true }).fill("7");
    await submit("Rename file", "b/answer");
    await eventually(path, "prompts/b/answer.prompt.jinja");
    await eventually(lastText, "Plain, Bye\n7\ndraft");
    assert.deepEqual(readdirSync(project.at("prompts/a")).sort(), ["_sign.jinja", "_tone.jinja"]);
    assert.deepEqual(
      ["prompt.jinja", "prompt+fr.jinja", "system_prompt.jinja", "examples.json"].map((ending) =>
        project.read(`prompts/b/answer.${ending}`),
      ),
      [
        '\uFEFF{% include "a/tone" %}, {% include "../a/sign" %}\r\n{{ x }}\r\n',
        '{% extends "answer" %}',
        "System",
        '{ "one": { "x": 1 } }\r\n',
      ],
    );
    await code.press("ControlOrMeta+s");
    await eventually(() => project.read("prompts/b/answer.prompt.jinja"), /draft$/);
  });

  await t.test("a partial's users follow it, and computed names are listed", async () => {
    await file("_rules.jinja").click();
    await submit("Rename file", "shared/laws");
    assert.equal(
      project.read("prompts/c/user.jinja"),
      "😀 {% include ['none', 'shared/laws'] %} rules {{ render('shared/_laws.jinja') }}\n{% include which ignore missing %}",
    );
    assert.match(await report(), /c\/user.jinja:2 This name is computed/);
  });

  await t.test("a delete names the users, and is undone byte for byte, with its draft", async () => {
    await file("_old.jinja").click();
    await replace("Edited");
    await button("Delete file").click();
    await dialog.getByText("prompts/d.jinja").waitFor();
    await button("Delete").click();
    await eventually(report, /Deleted _old.jinja/);
    assert.ok(!existsSync(project.at("prompts/_old.jinja")));
    await page.locator(".report").getByRole("button", { name: "Undo" }).click();
    await eventually(source, "Edited");
    assert.equal(project.read("prompts/_old.jinja"), "\uFEFFOld\r\n");
  });

  await t.test("an included file is renamed with its variants, but stays plain text", async () => {
    await file("policy.md").click();
    await button("Rename file").click();
    await dialog.getByRole("textbox").fill("policy.jinja");
    await dialog.getByText("included as plain text").waitFor();
    await dialog.getByRole("textbox").fill("notes.md");
    await page.keyboard.press("Enter");
    await dialog.getByText("notes.md exists already").waitFor();
    await button("Cancel").click();

    await submit("Rename file", "legal/_refunds.txt");
    await eventually(path, "prompts/legal/_refunds.txt");
    assert.deepEqual(
      ["e/terms.jinja", "legal/_refunds.txt", "legal/_refunds+fr.txt", "notes.md"].map((path) =>
        project.read(`prompts/${path}`),
      ),
      ['{% include "legal/_refunds.txt" %}', "\uFEFFNo {{ refunds }}\r\n", "Non", "Never read"],
    );
    assert.ok(!existsSync(project.at("prompts/policy.md")));
  });

  await t.test("an included file is deleted, and comes back even when its include has gone", async () => {
    await button("Delete file").click();
    await dialog.getByText("prompts/e/terms.jinja").waitFor();
    await button("Delete").click();
    await eventually(report, /Deleted legal/);
    assert.ok(!existsSync(project.at("prompts/legal/_refunds.txt")));
    project.write("prompts/e/terms.jinja", "None");
    await page.locator(".report").getByRole("button", { name: "Undo" }).click();
    await eventually(() => project.read("prompts/legal/_refunds.txt"), "\uFEFFNo {{ refunds }}\r\n");
    await page.getByText("No template includes legal/_refunds.txt").waitFor();
    await file("d.jinja").click();
  });

  await t.test("a prompt, a partial and a variant are created, and a variant is renamed alone", async () => {
    await submit("New file", "new/part", "partial");
    await eventually(path, "prompts/new/_part.prompt.jinja");
    await submit("New file", "new/hello");
    await eventually(path, "prompts/new/hello.prompt.jinja");
    await replace("Hello");
    await eventually(lastText, "Hello");
    await file("new/hello.prompt.jinja").waitFor();
    await submit("New file", "fr", "variant");
    await submit("Rename file", "de");
    assert.equal(project.read("prompts/new/hello.prompt+de.jinja"), "Hello");
    assert.equal(readdirSync(project.at("prompts/new")).length, 3);
  });

  await t.test("the server makes all of the changes or none, and only inside the roots", async () => {
    const { id } = await (await fetch(new URL("project.json", url))).json();
    symlinkSync(project.at("outside"), project.at("prompts/linked"), "junction");
    const create = (path) => ({ root: 0, path, base: null, text: "x" });
    for (const [change, status] of [
      [create("taken.j2"), 409],
      [{ root: 0, path: "taken.j2", base: "Stale", text: null }, 409],
      [create("../x.jinja"), 403],
      [create("run.sh"), 403],
      [{ ...create("run.sh"), from: "taken.j2" }, 403],
      [{ root: 0, path: "linked/x.jinja", base: "Outside", text: null }, 403],
      [create("taken.j2/under.jinja"), 500],
      [{ root: 0, path: "taken.j2" }, 400],
    ]) {
      const response = await fetch(new URL("files", url), {
        method: "POST",
        headers: { Origin: new URL(url).origin },
        body: JSON.stringify({ project: id, changes: [create("first.jinja"), change] }),
      });
      assert.equal(response.status, status, change.path);
      assert.ok(!existsSync(project.at("prompts/first.jinja")));
    }
    assert.deepEqual(
      [project.read("prompts/taken.j2"), project.read("outside/x.jinja")],
      ["Taken", "Outside"],
    );
  });
});

test("files with variants, links and edited inputs", async (t) => {
  const FRENCH = 'Salut. {% include "mood" %} {% include "p.md" %}';
  const project = makeProject({
    "prompts/hi.jinja": "Hi.",
    "prompts/hi+fr.jinja": FRENCH,
    "prompts/_mood.jinja": "Plain",
    "prompts/_mood+fr.jinja": "Simple",
    "prompts/_mood+acme.jinja": "Warm",
    "prompts/p.md": "Policy",
    "prompts/p+fr.md": "Règles",
    "prompts/lone+de.jinja": "Allein",
    "prompts/private.jinja": "{{ who }}",
    "prompts/target.jinja": "Target",
  });
  symlinkSync("target.jinja", project.at("prompts/alias.jinja"));
  chmodSync(project.at("prompts/private.jinja"), 0o600);
  const preview = await openPreview(t, await project.serve(t));
  const { page, inputs, file, path, lastText } = preview;
  const { dialog, button, report, submit } = managing(preview);
  async function open(name) {
    await file(name).click();
    await eventually(path, `prompts/${name}`);
  }
  async function confirmDelete() {
    await button("Delete").click();
    await eventually(report, /Deleted/);
  }
  async function undo(name) {
    await button("Undo").click();
    await eventually(path, `prompts/${name}`);
  }

  await t.test("a delete names an includer that gets a variant of the file", async () => {
    await open("p.md");
    await button("Delete file").click();
    await dialog.getByText("prompts/hi+fr.jinja").waitFor();
    await button("Cancel").click();
  });

  await t.test("renaming a variant leaves the names as they are written", async () => {
    await open("hi+fr.jinja");
    await submit("Rename file", "fr-CA");
    await open("_mood+fr.jinja");
    await submit("Rename file", "de");
    assert.equal(project.read("prompts/hi+fr-CA.jinja"), FRENCH);
    assert.match(await report(), /^Renamed 1 file\.Dismiss$/);
  });

  await t.test("a rename does not take the name of a variant that has no plain file", async () => {
    await open("private.jinja");
    await button("Rename file").click();
    await dialog.getByRole("textbox").fill("lone");
    await dialog.getByText("lone+de.jinja exists already.").waitFor();
    await button("Cancel").click();
  });

  await t.test("edited inputs go with their prompt, and Undo restores them and the mode", async () => {
    const { mode } = statSync(project.at("prompts/private.jinja"));
    await inputs.getByLabel("who", { exact: true }).fill("Ada");
    await button("Delete file").click();
    await dialog.getByText("Its unsaved edits go with it.").waitFor();
    await confirmDelete();
    await file("target.jinja").waitFor();
    await file("private.jinja").waitFor({ state: "detached" });
    assert.equal(await page.getByText("You have unsaved edits").count(), 0);
    await undo("private.jinja");
    await eventually(lastText, "Ada");
    assert.equal(statSync(project.at("prompts/private.jinja")).mode, mode);
  });

  await t.test("a link is still one after Undo and after a move", async () => {
    await open("alias.jinja");
    await button("Delete file").click();
    await confirmDelete();
    await undo("alias.jinja");
    assert.equal(readlinkSync(project.at("prompts/alias.jinja")), "target.jinja");
    await submit("Rename file", "deep/alias");
    assert.match(readlinkSync(project.at("prompts/deep/alias.jinja")), /^\.\..target\.jinja$/);
  });
});

test("a rename that the disk refuses midway leaves every file as it was", async (t) => {
  const files = {
    "prompts/_tone.jinja": "\uFEFFPlain\r\n",
    "prompts/_tone+fr.jinja": "Simple",
    "prompts/a.jinja": '{% include "tone" %}\r\n',
  };
  // The variant is removed last, when the include has been rewritten and the plain file is gone.
  const lock = `
    const fs = require("node:fs"), { rmSync } = fs;
    fs.rmSync = (path, options) => {
      if (path.endsWith("_tone+fr.jinja")) throw Object.assign(new Error("busy"), { code: "EBUSY" });
      rmSync(path, options);
    };
    require("node:module").syncBuiltinESMExports();`;
  const project = makeProject({ ...files, "lock.cjs": lock });
  chmodSync(project.at("prompts/_tone.jinja"), 0o600);
  const modeOf = () => statSync(project.at("prompts/_tone.jinja")).mode;
  const mode = modeOf();
  const preview = await openPreview(t, await project.serve(t, 0, { NODE_OPTIONS: "--require ./lock.cjs" }));
  const { dialog, button, attempt } = managing(preview);
  await preview.file("_tone.jinja").click();
  await preview.replace("Draft");
  await attempt("Rename file", "voice");
  await dialog.getByText("Nothing was changed: Cannot delete").waitFor();
  const onDisk = readdirSync(project.at("prompts")).map((name) => `prompts/${name}`);
  assert.deepEqual(Object.fromEntries(onDisk.map((path) => [path, project.read(path)])), files);
  assert.equal(modeOf(), mode);
  await button("Cancel").click();
  assert.deepEqual([await preview.path(), await preview.source()], ["prompts/_tone.jinja", "Draft"]);
});

test("a site offers no changes to files, until a folder that can be written is opened", async (t) => {
  const project = makeProject({ "prompts/site.jinja": "Site" });
  project.run("--export", "site");
  const before = () => (window.showDirectoryPicker = () => navigator.storage.getDirectory());
  const preview = await openPreview(t, await host(t, project), { before });
  const { page, file, lastText } = preview;
  const { dialog, button, attempt, submit } = managing(preview);
  await file("site.jinja").waitFor();
  assert.equal(await page.getByRole("button", { name: /^(New|Rename|Delete) file$/ }).count(), 0);

  const folder = (files = {}) =>
    page.evaluate(async (files) => {
      const top = await navigator.storage.getDirectory();
      for (const [name, text] of Object.entries(files))
        await new Blob([text])
          .stream()
          .pipeTo(await (await top.getFileHandle(name, { create: true })).createWritable());
      for await (const entry of top.values()) files[entry.name] = await (await entry.getFile()).text();
      return files;
    }, files);
  await folder({ "a.jinja": '{% include "p" %}\r\n', "_p.jinja": "P\r\n" });
  await page.getByLabel("Open folder").click();
  await eventually(lastText, "P");
  await file("_p.jinja").click();
  await submit("Rename file", "q");
  const renamed = { "a.jinja": '{% include "q" %}\r\n', "_q.jinja": "P\r\n" };
  assert.deepEqual(await folder(), renamed);
  await button("Delete file").click();
  await button("Delete").click();
  await eventually(async () => Object.keys(await folder()), ["a.jinja"]);
  await button("Undo").click();
  await eventually(folder, renamed);
  await eventually(preview.path, /_q\.jinja/);

  await page.evaluate(() => {
    const { createWritable } = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.createWritable = function () {
      return this.name === "_full.jinja" ? Promise.reject(new Error("No room")) : createWritable.call(this);
    };
  });
  await attempt("Rename file", "full");
  await dialog.getByText("Nothing was changed: No room").waitFor();
  assert.deepEqual(await folder(), renamed);
});
