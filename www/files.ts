// Keys, paths and labels of files.

import type { Snapshot } from "../pkg-template/preview/snapshot.js";
import type { FileRef, Inspection, OutlineFile } from "../pkg-template/tools/types.js";
import type { Tree } from "../pkg-template/types.js";

/** A file's root and path as one string, for maps and the URL. */
export type FileKey = `${number}:${string}`;

export function keyOf({ root, path }: FileRef): FileKey {
  return `${root}:${path}`;
}

export function fileOf(key: FileKey): FileRef {
  const colon = key.indexOf(":");
  return { root: Number(key.slice(0, colon)), path: key.slice(colon + 1) };
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its final slash, or empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function hasTemplateEnding(path: string): boolean {
  return /\.(jinja2?|j2|erb)$/i.test(path);
}

/** A variant's path without its variant. */
export function plainPathOf({ path, variant }: FileRef): string {
  return variant === undefined ? path : folderOf(path) + baseName(path).replace(`+${variant}`, "");
}

export function labelOf({ name, path, variant }: OutlineFile): string {
  if (name === undefined) return path;
  return variant === undefined ? name : `${name}+${variant}`;
}

/** The path with its root's label before it. */
export function fullPathOf({ roots }: Snapshot, { root, path }: FileRef): string {
  return `${roots[root]?.label}/${path}`;
}

/** The files that a name means under one choice of variants or another, and the plain one last. */
export function meaningsOf({ to, choices }: OutlineFile["links"][number]): FileRef[] {
  return choices ?? [to];
}

/** The files that a prompt is made of. */
export function filesInUse({ prompt, system, partials }: Omit<Inspection, "variants">): FileRef[] {
  return [...[...prompt, ...system].filter(({ wins }) => wins), ...partials];
}

/** A copy of the trees, in which these files have these texts. */
export function withTexts(trees: readonly Tree[], texts: Iterable<readonly [FileKey, string]>): Tree[] {
  const copies = trees.map((tree) => ({ ...tree }));
  for (const [key, text] of texts) {
    const { root, path } = fileOf(key);
    if (copies[root]) copies[root][path] = text;
  }
  return copies;
}
