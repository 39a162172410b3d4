// Reading one file, and how messages name it.

import { existsSync, readFileSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { visibleLine } from "../controls.js";
import { PromptError } from "../errors.js";
import { decode } from "../project/text.js";

const REASONS: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EBADF: "it is not open for that",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  ELOOP: "its links form a loop",
  ENOENT: "it does not exist",
  ENOSPC: "the system has no room left",
  ENOTDIR: "a file stands where a folder should",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
};

/** A path from the working folder, if it is inside that, and otherwise absolute. */
export function nearPath(path: string): string {
  const near = relative(".", path);
  return near.split(sep)[0] === ".." || isAbsolute(near) ? resolve(path) : near || ".";
}

/** A path as messages show it. */
export function shown(path: string): string {
  return visibleLine(nearPath(path));
}

/**
 * Where a tree's file is. Its path has each accent composed with its letter, but a name that was written on macOS
 * may have them apart, and Linux and Windows take those for different names.
 */
export function locationOf(root: string, path: string): string {
  if (path === path.normalize("NFD")) return join(root, path);
  return path.split("/").reduce((folder, name) => {
    const decomposed = join(folder, name.normalize("NFD"));
    return !existsSync(join(folder, name)) && existsSync(decomposed) ? decomposed : join(folder, name);
  }, root);
}

/** Where a path leads, or the path itself if it leads nowhere. */
export function followLinks(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** Why a call to the system failed, in plain words. */
export function reasonOf(cause: unknown): string {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

export function cannot(action: string, path: string, cause: unknown): PromptError {
  return new PromptError(`Cannot ${action} '${shown(path)}': ${reasonOf(cause)}`, { cause });
}

export function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (cause) {
    throw cannot("read", path, cause);
  }
}

/** @throws PromptError if the file cannot be read, or is not UTF-8. */
export function readText(path: string): string {
  return decode(readBytes(path), () => `'${shown(path)}'`);
}
