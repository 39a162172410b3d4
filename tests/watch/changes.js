// Changes on disk that every watcher must follow. Each leaves a new word in a template.

import assert from "node:assert/strict";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { eventually } from "../support/eventually.js";
import { folderWith, saveAtomically, write } from "../support/folders.js";

export const ROOTS = ["prompts", "current/prompts", "node_modules/library/prompts", "../outside"];

/** For a process that must find changes by polling. */
export const DEAF = { NODE_OPTIONS: `--require "${fileURLToPath(new URL("deaf.cjs", import.meta.url))}"` };

/** Makes a project with those roots, below the folder in which the package is installed. */
export function projectIn(installed) {
  const cwd = join(folderWith({}, installed), "app");
  write(cwd, {
    "package.json": '{ "type": "module" }',
    "prompts/a.j2": "word-start",
    "release-1/prompts/b.j2": "",
    "node_modules/library/prompts/c.j2": "",
    "../outside/d.j2": "",
    "../outside/target.txt": "",
  });
  symlinkSync("release-1", join(cwd, "current"));
  return cwd;
}

/** `read` gives the text of all templates, as the tool under test has them now. */
export async function followsChanges(cwd, read) {
  const at = (path) => join(cwd, path);
  const has = (word) => eventually(async () => assert.match(await read(), RegExp(`word-${word}\\b`)));
  const save = (path, word) => {
    write(cwd, { [path]: `word-${word}` });
    return has(word);
  };

  await has("start");
  await save("prompts/a.j2", "saved");
  await save("prompts/a.j2", "again");
  saveAtomically(cwd, "prompts/a.j2", "word-atomic");
  await has("atomic");
  await save("prompts/new/deep/e.j2", "nested");
  await save("node_modules/library/prompts/c.j2", "library");
  await save("../outside/d.j2", "outside");

  write(cwd, { "release-2/prompts/b.j2": "word-swapped" });
  symlinkSync("release-2", at("next"));
  renameSync(at("next"), at("current"));
  await has("swapped");
  await save("release-2/prompts/b.j2", "released");

  write(cwd, { "installed/library/prompts/c.j2": "word-reinstalled" });
  renameSync(at("node_modules"), at("uninstalled"));
  renameSync(at("installed"), at("node_modules"));
  await has("reinstalled");

  rmSync(at("prompts"), { recursive: true });
  await save("prompts/new/deep/e.j2", "replaced");
  await save("prompts/new/deep/e.j2", "edited");

  symlinkSync("../../outside/target.txt", at("prompts/link.j2"));
  await save("../outside/target.txt", "linked");
  rmSync(at("../outside/target.txt"));
  await save("../outside/target.txt", "rewritten");
}

/** `read` gives the text of all templates, and `problems` all that the tool has reported. */
export async function followsConfig(cwd, read, problems) {
  const has = (word) => eventually(async () => assert.match(await read(), RegExp(`word-${word}\\b`)));
  const reports = (pattern) => eventually(async () => assert.match(await problems(), pattern));
  const choose = (root) => `export const roots: string[] = ["${root}"];`;

  await has("start");
  write(cwd, {
    "one/a.j2": "word-one",
    "two/a.j2": "word-two",
    "src/roots.ts": choose("one"),
    "promptree.config.ts": 'import { roots } from "./src/roots.js";\nexport default { roots };',
  });
  await has("one");
  write(cwd, { "src/roots.ts": 'throw new Error("Half done");' });
  await reports(/Half done/);
  write(cwd, { "src/roots.ts": choose("two") });
  await has("two");

  write(cwd, { "src/roots.ts": 'export { roots } from "./absent.js";' });
  await reports(/absent/);
  write(cwd, { "src/absent.ts": choose("later/prompts") });
  await reports(/later.prompts': it does not exist/);
  write(cwd, { "later/prompts/a.j2": "word-later" });
  await has("later");
}
