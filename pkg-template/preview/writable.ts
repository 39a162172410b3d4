// Which files the page may write, and what they hold now.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readText } from "../node/files.js";
import type { Project } from "../node/project.js";
import { CONFIG_NAMES, EXAMPLES_ENDING } from "../project/names.js";
import type { FileRef } from "../tools/types.js";
import { confinedTo, destinationOf } from "./confinement.js";
import type { RawText } from "./file-changes.js";
import { pathsInUse, type Reading } from "./reading.js";

/** Relative, without dotfiles or `..`, and the same path on every system. */
function isPlain(path: string): boolean {
  return path.split("/").every((part) => /^[^.]/.test(part) && !/[\\:\p{Cc}]/u.test(part));
}

/** Where the file is or would be, if that is inside the roots and no part of the config. */
export function locationInRoots(
  project: Project,
  reading: Reading,
  { root, path }: FileRef,
): string | undefined {
  const folder = project.roots[root];
  if (folder === undefined) return undefined;
  const location = reading.locations[root]!.get(path) ?? (isPlain(path) ? join(folder, path) : undefined);
  if (location === undefined || !confinedTo(project.roots)(location)) return undefined;
  const isConfig =
    CONFIG_NAMES.includes(basename(location)) ||
    project.configFiles.map(destinationOf).includes(destinationOf(location));
  return isConfig ? undefined : location;
}

/** Whether it is an examples file, a template or a file that one includes. It need not exist yet. */
export function isProjectFile({ options }: Project, { snapshot }: Reading, { root, path }: FileRef): boolean {
  const trees = snapshot.roots.map(({ files }) => files);
  if (Object.hasOwn(trees[root]!, path) || path.endsWith(EXAMPLES_ENDING)) return true;
  const withFile = trees.map((tree, index) => (index === root ? { ...tree, [path]: "" } : tree));
  return pathsInUse(withFile, options).includes(path);
}

export function rawTextAt(location: string): RawText {
  if (!existsSync(location)) return null;
  // This refuses a file that is not UTF-8, which could not be written back as it was.
  readText(location);
  return readFileSync(location, "utf8");
}
