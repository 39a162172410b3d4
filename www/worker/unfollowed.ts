// The names that a rename cannot update, because the renderer cannot tell which file they mean.

import { check } from "../../pkg-template/tools/index.js";
import type { FileRef, OutlineFile, Span } from "../../pkg-template/tools/types.js";
import type { Prompts, Tree } from "../../pkg-template/types.js";
import { baseName, folderOf, keyOf } from "../files.js";
import type { Moves } from "./protocol.js";
import { bare, spellings } from "./spellings.js";

/** Whether a name with these written parts may have meant the file. */
function mayMean({ start, end }: OutlineFile["computed"][number], from: FileRef, file: OutlineFile): boolean {
  const names = ["", baseName(file.path)].flatMap((written) => spellings(from, file, file, written));
  return names.some((name) => name.startsWith(start) && name.endsWith(end));
}

/** The computed names, and the files that do not parse, which the moves may affect. */
export function unfollowed(
  prompts: Prompts,
  trees: Tree[],
  files: OutlineFile[],
  moves: Moves,
): [Span, string][] {
  const moved = files.filter((file) => moves.has(keyOf(file)));
  const computed = files.flatMap((file) => {
    const leavesFolder = folderOf(moves.get(keyOf(file)) ?? file.path) !== folderOf(file.path);
    const isRelative = (start: string) => start.startsWith(".") || !start.includes("/");
    return file.computed.filter(
      (name) => (leavesFolder && isRelative(name.start)) || moved.some((to) => mayMean(name, file, to)),
    );
  });
  const words = moved.map(({ name, path }) => baseName(bare(name ?? path)));
  const suspects = files.filter(
    (file) => moved.includes(file) || words.some((word) => trees[file.root]![file.path]?.includes(word)),
  );
  const unparsed = check(prompts, { paths: suspects.map(({ path }) => path) }).filter(
    ({ code, path, root }) =>
      ["syntax", "header"].includes(code) &&
      suspects.some((file) => file.root === root && file.path === path && file.links.length === 0),
  );
  return [
    ...computed.map(({ at }): [Span, string] => [at, "This name is computed, so it was not updated."]),
    ...unparsed.map((at): [Span, string] => [at, "This file has an error, so no name in it was updated."]),
  ];
}
