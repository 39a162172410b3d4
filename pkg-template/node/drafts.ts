// A draft is the temporary file that is written beside a target, and then renamed over it.

import { randomUUID } from "node:crypto";
import { readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { followLinks } from "./files.js";

/** After the prefix: the id of the process that writes the draft, and a UUID. */
const ENDING = /^(\d+)\.[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** No write takes this long, so an older draft's process id has gone to another process. */
const LONGEST_WRITE_MS = 60_000;

/** A draft is a dotfile, so that it is in no tree and wakes no watcher. */
function prefixFor(target: string): string {
  return `.${basename(target)}.`;
}

export function newDraftPath(target: string): string {
  return join(dirname(target), `${prefixFor(target)}${process.pid}.${randomUUID()}`);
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
  const target = followLinks(path);
  const [folder, prefix] = [dirname(target), prefixFor(target)];
  try {
    for (const name of readdirSync(folder).filter((name) => name.startsWith(prefix))) {
      const writer = ENDING.exec(name.slice(prefix.length))?.[1];
      if (writer === undefined) continue;
      const draft = join(folder, name);
      const isRecent = Date.now() - statSync(draft).mtimeMs < LONGEST_WRITE_MS;
      if (!isRecent || !isAnotherProcess(Number(writer))) rmSync(draft);
    }
  } catch {
    // Tidying must not fail a command, and the next one tries again.
  }
}
