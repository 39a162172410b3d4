// Paths of which only parts are known.

import { posix, sep } from "node:path";

/** Stands for any text, folders included. No real path has this character. */
export const ANY = "\0";

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

export function isFull(pattern: string): boolean {
  return /^([a-z]:)?[\\/]/i.test(pattern);
}

/** The pattern from the top of the disk, without `.` and `..`. One that starts with `ANY` may start anywhere. */
export function fullPattern(pattern: string, cwd: string): string {
  const path = withSlashes(pattern)
    // What is added to a folder's name is in that folder.
    .replace(/(?<=(^|\/)\.\.?)\0/g, `/${ANY}`)
    // The way up from an unknown folder is unknown.
    .replace(/^.*\0.*\/\.\.(?=\/|$)/s, ANY);
  const full = isFull(path) || path.startsWith(ANY) ? path : `${withSlashes(cwd)}/${path}`;
  return posix.normalize(full).replace(/(?<=.)\/$/, "");
}

/** Splits a full pattern into the path that is certain, and what follows that. */
export function splitAtUnknown(pattern: string): [known: string, rest: string] {
  const unknown = pattern.indexOf(ANY);
  const end = unknown === -1 ? pattern.length : Math.max(pattern.lastIndexOf("/", unknown), 0);
  return [pattern.slice(0, end), pattern.slice(end)];
}

/** Tells the paths that a full pattern can mean, and those under them. `require` may add an ending. */
export function matcherOf(pattern: string): (path: string) => boolean {
  const parts = pattern.split(ANY).map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const expression = new RegExp(`^${parts.join(".*")}($|/|\\.(js|json)$)`, "s");
  return (path) => expression.test(withSlashes(path));
}
