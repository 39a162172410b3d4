import { UNREAD, withUnread } from "../node/unread.js";
import type { Tree } from "../types.js";

/**
 * Reads the files that the renderer uses, and no other. Which those are depends on what the templates say, so it
 * asks again until the answer stops growing.
 * @param roots For each root, what `read` needs of each path.
 * @param read Gives undefined for a file that has to be left out.
 * @param inUse The paths that are templates or that a template names.
 */
export async function readUsedFiles<Location>(
  roots: readonly ReadonlyMap<string, Location>[],
  read: (location: Location) => Promise<string | undefined> | string | undefined,
  inUse: (trees: Tree[]) => Promise<string[]> | string[],
): Promise<Tree[]> {
  const texts = roots.map(() => new Map<string, string>());
  const seen = new Set<string>();
  for (;;) {
    const trees = roots.map((files, root) =>
      Object.fromEntries([...files.keys()].map((path) => [path, texts[root]!.get(path) ?? ""])),
    );
    const unread = new Set((await inUse(trees)).filter((path) => !seen.has(path)));
    if (unread.size === 0) {
      const used = texts.map((files) => Object.fromEntries(files));
      return seen.has(UNREAD) ? used.map((tree, root) => withUnread(tree, roots[root]!.keys())) : used;
    }
    for (const path of unread) {
      seen.add(path);
      for (const [root, files] of roots.entries()) {
        const text = files.has(path) ? await read(files.get(path)!) : undefined;
        if (text !== undefined) texts[root]!.set(path, text);
      }
    }
  }
}
