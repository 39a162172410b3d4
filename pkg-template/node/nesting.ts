// How absolute paths lie in each other.

import { dirname, sep } from "node:path";

export function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path === folder || folder.endsWith(sep) || path[folder.length] === sep);
}

export function overlap(one: string, other: string): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

export function ancestorsOf(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestorsOf(dirname(folder))];
}
