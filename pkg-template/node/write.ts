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

/** Windows refuses a rename while another program, such as a virus scanner, has either file open. */
const BUSY_CODES = ["EPERM", "EBUSY", "EACCES"];
const RETRY_PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

/** After a draft's prefix: the id of the process that writes it, which older versions left out, and a UUID. */
const DRAFT_ENDING = /^(?:(\d+)\.)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
/** No write takes this long, so an older draft's process id has gone to another process. */
const DRAFT_LIFE_MS = 60_000;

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

/** A draft is a dotfile, so that it is in no tree and wakes no watcher. */
function draftPrefix(target: string): string {
  return `.${basename(target)}.`;
}

function targetOf(path: string): string {
  return fs.existsSync(path) ? fs.realpathSync(path) : path;
}

function isAnotherProcess(id: number): boolean {
  try {
    return id !== process.pid && process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Removes the drafts of a file that interrupted processes left behind. */
export function removeOldDrafts(path: string): void {
  const target = targetOf(path);
  const [folder, prefix] = [dirname(target), draftPrefix(target)];
  try {
    for (const name of fs.readdirSync(folder)) {
      const ending = name.startsWith(prefix) && DRAFT_ENDING.exec(name.slice(prefix.length));
      if (!ending) continue;
      const [draft, writer] = [join(folder, name), ending[1]];
      const isRecent = Date.now() - fs.statSync(draft).mtimeMs < DRAFT_LIFE_MS;
      if (!(isRecent && writer && isAnotherProcess(Number(writer)))) fs.rmSync(draft);
    }
  } catch {
    // Tidying must not fail a command, and the next one tries again.
  }
}

/** Replaces none of the files until all are on disk. A link is written through, and a mode is kept. */
export function replaceFiles(files: readonly OutputFile[]): void {
  const drafts = new Map<string, string>();
  try {
    for (const { path, text } of files) {
      writing(path, () => {
        const old = fs.statSync(path, { throwIfNoEntry: false });
        const target = targetOf(path);
        fs.mkdirSync(dirname(target), { recursive: true });
        const draft = join(dirname(target), `${draftPrefix(target)}${process.pid}.${randomUUID()}`);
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
