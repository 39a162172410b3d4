import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { cannot } from "./files.js";

/** Writes a file whole or not at all, and makes its folder. A link is written through, and a mode is kept. */
export function writeAtomically(path: string, text: string): void {
  try {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    const target = old ? fs.realpathSync(path) : path;
    fs.mkdirSync(dirname(target), { recursive: true });
    // A dotfile, so that it is in no tree and wakes no watcher.
    const draft = join(dirname(target), `.${basename(target)}.${randomUUID()}`);
    try {
      fs.writeFileSync(draft, text, { flag: "wx" });
      if (old) fs.chmodSync(draft, old.mode);
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  } catch (cause) {
    throw cannot("write", path, cause);
  }
}
