// What a file is apart from its text, which a move and an undo must keep: its mode, or that it is a link.

import { chmodSync, lstatSync, readlinkSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";

export interface Entry {
  mode: number;
  /** What a symbolic link says. */
  link?: string;
}

export function entryAt(location: string): Entry {
  const { mode } = statSync(location);
  return lstatSync(location).isSymbolicLink() ? { mode, link: readlinkSync(location) } : { mode };
}

/** What the link at `from` must say at `to`, to lead to the same file. */
export function movedLink(link: string, from: string, to: string): string {
  const folderOf = (location: string) => realpathSync(dirname(location));
  return isAbsolute(link) ? link : relative(folderOf(to), resolve(folderOf(from), link));
}

/** Makes the file at `location` such an entry. A link takes the file's place. */
export function setEntry(location: string, { mode, link }: Entry): void {
  if (link === undefined) return chmodSync(location, mode);
  rmSync(location);
  symlinkSync(link, location);
}
