// What a set of changes does to the bytes of files, whether the server or the browser writes them.

import { editable, styledLike } from "./line-endings.js";
import type { FileChange } from "./snapshot.js";

/** A file's whole text, with its BOM and line endings, or null if there is no file. */
export type RawText = string | null;

export interface LocatedChange extends FileChange {
  location: string;
  before: RawText;
}

/** Why the changes must not be made, if a file is not as the page saw it. */
export function conflictIn(changes: readonly LocatedChange[]): string | undefined {
  const stale = changes.find(({ before, base }) => (before === null ? null : editable(before)) !== base);
  return stale && `${stale.path} ${stale.base === null ? "exists already" : "has changed on disk"}`;
}

/** For a file that is moved, the change that removes it from its old path. */
export function originOf<Change extends FileChange>(
  change: FileChange,
  changes: readonly Change[],
): Change | undefined {
  return changes.find(({ root, path }) => root === change.root && path === change.from);
}

/** The text to write. A file keeps its BOM and line endings, also when it moves. */
export function rawTextOf(change: LocatedChange, changes: readonly LocatedChange[]): RawText {
  const { before } = originOf(change, changes) ?? change;
  return change.text === null || before === null ? change.text : styledLike(before, change.text);
}
