// The tree as a flat list of the rows that are showing.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { baseName, labelOf, type FileKey } from "../files.js";
import type { Place } from "../state/store.js";
import type { OutlinedFile } from "../worker/protocol.js";

export interface Row {
  /** A folder's ends in a slash. */
  key: FileKey;
  label: string;
  /** A root's is 1. */
  level: number;
  /** Absent for a folder. */
  file?: OutlinedFile;
  /** Where a search found its query in the file's text. */
  match?: Place & { excerpt: string };
}

/** A variant comes after its plain file. */
export function inTreeOrder(files: ReadonlyMap<FileKey, OutlinedFile>): [FileKey, OutlinedFile][] {
  const order = ({ path }: OutlinedFile) => path.replaceAll("+", "~");
  return [...files].sort(([, a], [, b]) => a.root - b.root || (order(a) < order(b) ? -1 : 1));
}

export function rowsOf(
  roots: Snapshot["roots"],
  files: ReadonlyMap<FileKey, OutlinedFile>,
  isClosed: (folder: FileKey) => boolean,
): Row[] {
  const rows = new Map<FileKey, Row>();
  for (const [key, file] of inTreeOrder(files)) {
    const parts = file.path.split("/");
    const isShowing = parts.every((_, depth) => {
      const folder: FileKey = `${file.root}:${parts.slice(0, depth).join("/")}/`;
      const label = depth === 0 ? (roots[file.root]?.label ?? "") : parts[depth - 1]!;
      if (!rows.has(folder)) rows.set(folder, { key: folder, label, level: depth + 1 });
      return !isClosed(folder);
    });
    if (isShowing) rows.set(key, { key, file, label: baseName(labelOf(file)), level: parts.length + 1 });
  }
  return [...rows.values()];
}
