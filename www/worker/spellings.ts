// The ways in which a template might write the name of a file.

import type { FileRef, OutlineFile } from "../../pkg-template/tools/types.js";
import { baseName, folderOf, plainPathOf } from "../files.js";

/** A partial's name without its `_`. */
export function bare(name: string): string {
  return folderOf(name) + baseName(name).replace(/^_/, "");
}

function relativeTo(from: string, target: string): string {
  let [folder, ups] = [folderOf(from), ""];
  while (!target.startsWith(folder)) [folder, ups] = [folderOf(folder.slice(0, -1)), `${ups}../`];
  return (ups || "./") + target.slice(folder.length);
}

/**
 * Names for the file that `was` has become, as seen from `from`. Those most like `written` come first. They name a
 * variant only if `written` does, since otherwise the call chooses it.
 */
export function spellings(from: FileRef, was: OutlineFile, is: OutlineFile, written: string): string[] {
  const last = baseName(written);
  const isPinned = was.variant !== undefined && last === baseName(was.path);
  const path = isPinned ? is.path : plainPathOf(is);
  const name = isPinned ? path : plainPathOf({ ...is, path: is.name ?? path });
  const isPath = isPinned || last === baseName(plainPathOf(was));
  const keepsUnderscore = last.startsWith("_") || is.kind === "other";
  const likeName = keepsUnderscore ? name : bare(name);
  const forms = [isPath ? path : likeName, name, path].flatMap((target) => {
    const relative = relativeTo(from.path, target);
    if (written.startsWith(".")) return [relative, target];
    const isBeside = folderOf(target) === folderOf(from.path);
    return isBeside && !written.includes("/") ? [baseName(target), target, relative] : [target, relative];
  });
  return [...new Set(forms)];
}
