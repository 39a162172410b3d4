import assert from "node:assert/strict";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { loadPrompts } from "promptree/node";
import { projectRoot } from "../../scripts/run.js";
import { eventually } from "../support/eventually.js";
import { NOT_UTF8, folderWith, saveAtomically, write } from "../support/folders.js";
import { execute } from "../support/programs.js";

function watched(t, roots) {
  const errors = [];
  const prompts = loadPrompts(roots, { watch: { onError: ({ message }) => errors.push(message) } });
  t.after(prompts.close);
  return {
    prompts,
    renders: (name, text) => eventually(() => assert.equal(prompts.render(name), text)),
    lists: (...names) => eventually(() => assert.deepEqual(prompts.list(), names)),
    reports: (pattern) => eventually(() => assert.match(errors.at(-1), pattern)),
  };
}

test("edits, atomic saves, new folders, renames and deletions are followed in every root", async (t) => {
  const [app, library] = [folderWith({ "a.j2": "app" }), folderWith({ "a.j2": "library" })];
  const { renders, lists } = watched(t, [app, library]);
  for (const text of ["first", "second"]) {
    saveAtomically(app, "a.j2", text);
    await renders("a", text);
  }
  rmSync(join(app, "a.j2"));
  await renders("a", "library");
  write(library, { "new/deep/b.j2": "B" });
  await lists("a", "new/deep/b");
  renameSync(join(library, "new"), join(library, "moved"));
  await lists("a", "moved/deep/b");
  write(library, { "moved/deep/b.j2": '{% include "c.txt" %}', "c.txt": "C" });
  await renders("moved/deep/b", "C");
  write(library, { "c.txt": "edited" });
  await renders("moved/deep/b", "edited");
});

test("overrides follow the reloads of the prompts under them", async (t) => {
  const folder = folderWith({ "a.j2": 'old {% include "tone" %}', "_tone.j2": "plain" });
  const { prompts, renders } = watched(t, folder);
  const tenant = prompts.with({ "_tone.j2": "warm" }).with({});
  assert.equal(tenant.render("a"), "old warm");
  write(folder, { "a.j2": 'new {% include "tone" %}' });
  await renders("a", "new plain");
  assert.equal(tenant.render("a"), "new warm");
});

test("the variants of a text file are read with it", (t) => {
  const a = '{% include "policy.md" %}, {% include "extra.md" ignore missing %}';
  const folder = folderWith({
    "a.j2": a,
    "policy.md": "plain",
    "policy+fr.md": "fr",
    "extra+fr.md": "extra",
  });
  assert.equal(watched(t, folder).prompts.render("a", {}, { variants: ["fr"] }), "fr, extra");
});

test("a broken edit is reported, and the next is followed", async (t) => {
  const folder = folderWith({ "a.j2": "good" });
  const { prompts, renders, reports } = watched(t, folder);
  saveAtomically(folder, "a.j2", NOT_UTF8);
  await reports(/a\.j2' is not UTF-8/);
  assert.equal(prompts.render("a"), "good");
  saveAtomically(folder, "a.j2", "\n{% if %}");
  await reports(/a\.j2:2:\d+: error: /);
  assert.throws(() => prompts.render("a"), { name: "PromptTemplateError" });
  write(folder, { "a.j2": "mended" });
  await renders("a", "mended");
});

test("a root may go, with its parent, and come back", async (t) => {
  const folder = folderWith({ "app/prompts/a.j2": "old" });
  const { renders, reports } = watched(t, join(folder, "app/prompts"));
  rmSync(join(folder, "app"), { recursive: true });
  await reports(/does not exist/);
  for (const text of ["back", "edited"]) {
    write(folder, { "app/prompts/a.j2": text });
    await renders("a", text);
  }
});

test("the targets of links are followed", async (t) => {
  const [folder, outside] = [folderWith(), folderWith({ "file.j2": "", "folder/b.j2": "" })];
  symlinkSync(join(outside, "file.j2"), join(folder, "a.j2"));
  symlinkSync(join(outside, "folder"), join(folder, "linked"));
  const { renders } = watched(t, folder);
  saveAtomically(outside, "file.j2", "A");
  await renders("a", "A");
  write(outside, { "folder/b.j2": "B" });
  await renders("linked/b", "B");
});

test("a link's target may be deleted, and written again later", async (t) => {
  const [folder, outside] = [folderWith(), folderWith({ "deep/file.j2": "old" })];
  symlinkSync(join(outside, "deep/file.j2"), join(folder, "a.j2"));
  const { renders, reports } = watched(t, folder);
  rmSync(join(outside, "deep"), { recursive: true });
  await reports(/a\.j2': it does not exist/);
  write(outside, { "deep/file.j2": "new" });
  await renders("a", "new");
});

test("an unknown name is a warning, which goes to onError if there is no onWarning", async (t) => {
  const folder = folderWith({ "a.j2": "" });
  const heard = [];
  const watch = { onError: () => heard.push("error"), onWarning: () => heard.push("warning") };
  t.after(loadPrompts(folder, { watch }).close);
  const { reports } = watched(t, folder);
  write(folder, { "a.j2": "{{ 1 | mine }}" });
  await reports(/a\.j2:1:8: no filter is named `mine`/);
  await eventually(() => assert.deepEqual(heard, ["warning"]));
});

test("what update wrote survives a reload", async (t) => {
  const folder = folderWith({ "a.j2": "disk" });
  const { prompts, lists } = watched(t, folder);
  prompts.update({ "a.j2": "memory" });
  write(folder, { "b.j2": "" });
  await lists("a", "b");
  assert.equal(prompts.render("a"), "memory");
});

test("close stops one instance, and no other", async (t) => {
  const folder = folderWith({ "a.j2": "old" });
  const [closed, open] = [watched(t, folder), watched(t, folder)];
  closed.prompts.close();
  write(folder, { "a.j2": "new" });
  await open.renders("a", "new");
  assert.equal(closed.prompts.render("a"), "old");
});

test("watching does not keep a process alive, and nor does polling", () => {
  const folder = folderWith({ "a.j2": "done" });
  for (const watch of ["true", "{ poll: true }"]) {
    const script = `console.log(require("promptree/node").loadPrompts(process.argv[1], { watch: ${watch} }).render("a"))`;
    assert.equal(
      execute(process.execPath, ["-e", script, folder], { cwd: projectRoot, minutes: 1 }),
      "done\n",
    );
  }
});

test("polling finds a root that comes back just after it was missed", async (t) => {
  // Each folder is polled on a timer of its own, so the root goes at many points between two polls.
  const pauses = Array.from({ length: 10 }, (_, index) => index * 20);
  const replaceTwice = async (pause) => {
    const root = join(folderWith({ "root/a.j2": "start" }), "root");
    let text;
    const prompts = loadPrompts(root, {
      watch: { poll: true, onError: () => write(root, { "a.j2": text }) },
    });
    t.after(prompts.close);
    for (text of ["first", "second"]) {
      await setTimeout(pause);
      rmSync(root, { recursive: true });
      await eventually(() => assert.equal(prompts.render("a"), text));
    }
  };
  await Promise.all(pauses.map(replaceTwice));
});
