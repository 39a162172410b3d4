// The tree as a flat list of the rows that are showing.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { baseName, type FileKey } from "../files.js";
import type { OutlinedFile } from "../worker/protocol.js";

export interface Row {
  /** A folder's ends in a slash. */
  key: FileKey;
  label: string;
  /** A root's is 1. */
  level: number;
  /** Absent for a folder. */
  file?: OutlinedFile;
}

export function rowsOf(
  roots: Snapshot["roots"],
  files: ReadonlyMap<FileKey, OutlinedFile>,
  query: string,
  isClosed: (folder: FileKey) => boolean,
): Row[] {
  const words = query.toLowerCase().split(/\s+/);
  const found = [...files]
    .filter(([, { path }]) => words.every((word) => path.toLowerCase().includes(word)))
    .sort(([, a], [, b]) => a.root - b.root || (a.path < b.path ? -1 : 1));

  const rows = new Map<FileKey, Row>();
  for (const [key, file] of found) {
    const parts = file.path.split("/");
    const isShowing = parts.every((_, depth) => {
      const folder: FileKey = `${file.root}:${parts.slice(0, depth).join("/")}/`;
      const label = depth === 0 ? (roots[file.root]?.label ?? "") : parts[depth - 1]!;
      if (!rows.has(folder)) rows.set(folder, { key: folder, label, level: depth + 1 });
      return !isClosed(folder);
    });
    if (isShowing)
      rows.set(key, { key, file, label: baseName(file.name ?? file.path), level: parts.length + 1 });
  }
  return [...rows.values()];
}
