import type { FileRef, Inspection, OutlineFile } from "../pkg-template/tools/types.js";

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

/** The files that a prompt is made of. */
export function filesInUse({ prompt, system, partials }: Omit<Inspection, "variants">): FileRef[] {
  return [...[...prompt, ...system].filter(({ wins }) => wins), ...partials];
}

/** With its final slash, or empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A variant's path without its variant. */
export function plainPathOf({ path, variant }: FileRef): string {
  return variant === undefined ? path : folderOf(path) + baseName(path).replace(`+${variant}`, "");
}

export function labelOf({ name, path, variant }: OutlineFile): string {
  if (name === undefined) return path;
  return variant === undefined ? name : `${name}+${variant}`;
}
