// Temporary folders of files.

import { mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { temporaryFolder } from "../support/tarball.js";

export const NOT_UTF8 = Buffer.from("café", "latin1");

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function folderWith(files = {}) {
  const folder = temporaryFolder();
  write(folder, files);
  return folder;
}

/** Saves as many editors do, by renaming another file over the old one. */
export function saveAtomically(folder, path, content) {
  write(folder, { [`${path}.saving`]: content });
  renameSync(join(folder, `${path}.saving`), join(folder, path));
}

/** The bytes of every file, dotfiles too. Links are not followed. */
export function snapshot(folder, top = folder) {
  const files = {};
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) Object.assign(files, snapshot(path, top));
    if (entry.isFile()) files[relative(top, path)] = readFileSync(path, "latin1");
  }
  return files;
}

/** Repeats an assertion until it holds. The limit only keeps a failing test from hanging. */
export async function eventually(assertion) {
  for (const deadline = Date.now() + 30_000; ; await setTimeout(10)) {
    try {
      return assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
