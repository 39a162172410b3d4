// Writing files whole or not at all.

import * as fs from "node:fs";
import { dirname } from "node:path";
import { PromptError } from "../errors.js";
import { newDraftPath, removeOldDrafts } from "./drafts.js";
import { cannot, followLinks, shown } from "./files.js";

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

/** Windows refuses a rename while another program, such as a virus scanner, has either file open. */
const BUSY_CODES = ["EPERM", "EBUSY", "EACCES"];
const RETRY_PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

function renamePatiently(from: string, to: string): void {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  fs.renameSync(from, to);
}

/** Replaces none of the files until all are on disk. A link is written through, and a mode is kept. */
export function replaceFiles(files: readonly OutputFile[]): void {
  const drafts = new Map<string, string>();
  try {
    for (const { path, text } of files) {
      writing(path, () => {
        const old = fs.statSync(path, { throwIfNoEntry: false });
        const target = followLinks(path);
        fs.mkdirSync(dirname(target), { recursive: true });
        const draft = newDraftPath(target);
        drafts.set(draft, target);
        fs.writeFileSync(draft, text, { flag: "wx" });
        if (old) fs.chmodSync(draft, old.mode);
      });
    }
    for (const [draft, target] of drafts) writing(target, () => renamePatiently(draft, target));
  } finally {
    for (const draft of drafts.keys()) if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

/** Writes a file whole or not at all, and makes its folder. */
export function writeAtomically(path: string, text: string): void {
  removeOldDrafts(path);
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
