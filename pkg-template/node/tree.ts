// From folders on disk to trees.

import { inlineEngine } from "../engine/inline-engine.js";
import { PromptError } from "../errors.js";
import type { OnUnreadable } from "../project/disk.js";
import { readRoots, type RootContents } from "../project/reader.js";
import type { Options, Tree } from "../types.js";
import { localDisk } from "./disk.js";
import { shown } from "./files.js";
import { defaultRoot, resolveRoots, type Folders } from "./roots.js";

export interface Scan extends RootContents {
  /** One for each link that is left out because it leads to a dotfile. */
  linkWarnings: string[];
}

/** A file whose error `onError` takes counts as empty. */
export function scan(folders: Folders, options: Options = {}, onError?: OnUnreadable): Scan {
  const linkWarnings: string[] = [];
  const disk = localDisk((link) =>
    linkWarnings.push(`'${shown(link)}' is left out: its link leads to a dotfile or into a dot folder`),
  );
  const roots = resolveRoots(folders);
  return { ...readRoots({ engine: inlineEngine, disk, roots, options }, onError), linkWarnings };
}

/** @throws PromptError if the roots hold `.md` or `.txt` files and no templates. */
export function refuseOnlyPlainText({ plainTextProblem }: Scan): void {
  if (plainTextProblem) throw new PromptError(plainTextProblem);
}

/**
 * Reads several roots together, since a template in one may name a file in another.
 * @throws PromptError that names the file or folder at fault.
 */
export function readTrees(folders: Folders = defaultRoot(), options: Options = {}): Tree[] {
  return scan(folders, options).trees;
}

/**
 * Reads a folder's templates, and the other files that their names can mean. Never a dotfile.
 * @param folder The default is `prompts`, else `app/prompts`.
 * @throws PromptError that names the file or folder at fault.
 */
export function readTree(folder: string | URL = defaultRoot(), options: Options = {}): Tree {
  return readTrees([folder], options)[0]!;
}
