// Writing files whole or not at all.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { PromptError } from "../errors.js";
import { cannot, shown } from "./files.js";

export interface OutputFile {
  path: string;
  text: string;
}

function writing<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (cause) {
    throw cannot("write", path, cause);
  }
}

/** Replaces none of the files until all are on disk. A link is written through, and a mode is kept. */
export function replaceFiles(files: readonly OutputFile[]): void {
  const drafts = new Map<string, string>();
  try {
    for (const { path, text } of files) {
      writing(path, () => {
        const old = fs.statSync(path, { throwIfNoEntry: false });
        const target = old ? fs.realpathSync(path) : path;
        fs.mkdirSync(dirname(target), { recursive: true });
        // A dotfile, so that it is in no tree and wakes no watcher.
        const draft = join(dirname(target), `.${basename(target)}.${randomUUID()}`);
        drafts.set(draft, target);
        fs.writeFileSync(draft, text, { flag: "wx" });
        if (old) fs.chmodSync(draft, old.mode);
      });
    }
    for (const [draft, target] of drafts) writing(target, () => fs.renameSync(draft, target));
  } finally {
    for (const draft of drafts.keys()) if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

/** Writes a file whole or not at all, and makes its folder. */
export function writeAtomically(path: string, text: string): void {
  replaceFiles([{ path, text }]);
}

/** Makes all of the files or none, and replaces nothing. */
export function createFiles(files: readonly OutputFile[]): void {
  const taken = files.find(({ path }) => fs.existsSync(path));
  if (taken) throw new PromptError(`'${shown(taken.path)}' exists already, so nothing was written`);
  const created: string[] = [];
  try {
    for (const { path, text } of files) {
      writing(path, () => {
        fs.mkdirSync(dirname(path), { recursive: true });
        fs.closeSync(fs.openSync(path, "wx"));
        created.push(path);
        fs.writeFileSync(path, text);
      });
    }
  } catch (error) {
    for (const path of created) fs.rmSync(path);
    throw error;
  }
}
