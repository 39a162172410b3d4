// Temporary folders of files.

import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

export const NOT_UTF8 = Buffer.from("café", "latin1");

let scratch;

/** A new empty folder, which is removed when the process ends. */
export function temporaryFolder() {
  if (!scratch) {
    scratch = realpathSync(mkdtempSync(join(tmpdir(), "promptree-")));
    process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(join(scratch, "project-"));
}

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A new folder of these files. Inside a `parent` that has packages installed, it can use them. */
export function folderWith(files = {}, parent = undefined) {
  const folder = parent ? mkdtempSync(join(parent, "app-")) : temporaryFolder();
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
