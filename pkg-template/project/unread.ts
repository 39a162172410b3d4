// The list of a folder's files that were not read. `src/resolve/unread.rs` says what it is for.

import type { Tree } from "../types.js";

/** The renderer asks for this path as it does for a file in use. */
export const UNREAD = ".unread";

/** `tree` with a list of those `paths` that it does not hold, if there are any. */
export function withUnread(tree: Tree, paths: Iterable<string>): Tree {
  const unread = [...paths].filter((path) => !Object.hasOwn(tree, path));
  return unread.length > 0 ? { [UNREAD]: unread.sort().join("\n"), ...tree } : tree;
}

/** How many files the trees hold. The list is not one. */
export function countFiles(trees: readonly Tree[]): number {
  return trees.flatMap(Object.keys).filter((path) => path !== UNREAD).length;
}
