// From folders on disk to trees.

import { inlineEngine } from "../engine/inline-engine.js";
import type { Options, Tree } from "../types.js";
import { defaultRoot, type Folders } from "./roots.js";
import { scan } from "./scan.js";

/**
 * Reads several roots together, since a template in one may name a file in another.
 * @throws PromptError that names the file or folder at fault.
 */
export function readTrees(folders: Folders = defaultRoot(), options: Options = {}): Tree[] {
  return scan(inlineEngine, folders, options).trees;
}

/**
 * Reads a folder's templates, and the other files that their names can mean. Never a dotfile.
 * @param folder The default is `prompts`, else `app/prompts`.
 * @throws PromptError that names the file or folder at fault.
 */
export function readTree(folder: string | URL = defaultRoot(), options: Options = {}): Tree {
  return readTrees([folder], options)[0]!;
}
