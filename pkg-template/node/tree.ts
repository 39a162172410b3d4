// From folders to trees. The renderer decides which files belong, and no other file is opened.

import { inlineEngine } from "../engine/inline-engine.js";
import { Library, split } from "../engine/library.js";
import type { Options, Tree } from "../types.js";
import { EXAMPLES_ENDING } from "./examples.js";
import { isBinary, readText, shown } from "./files.js";
import { defaultRoot, resolveRoots, type Folders } from "./roots.js";
import { UNREAD, withUnread } from "./unread.js";
import { walk, type OnUnreadable } from "./walk.js";

/** What several roots hold. */
export interface Scan {
  trees: Tree[];
  /** The trees and their `.erb` files, empty, which lets the renderer explain why it cannot use one. */
  treesWithErb: Tree[];
  /** Where the `.erb` files are on disk. */
  erbFiles: string[];
  /** One for each link that is left out because it leads to a dotfile. */
  linkWarnings: string[];
}

/** Where each file of a root is, by its clean path. */
type Locations = ReadonlyMap<string, string>;

/** So that a bundle is the same from any checkout. After a CR it is left to the renderer, which must see it once. */
function withUnixLines(text: string): string {
  return text.replace(/(?<!\r)\r\n/g, "\n");
}

/** A root as the renderer takes it, which reads a file when the renderer first asks for its text. */
class LazyRoot extends Map<string, string> {
  readonly #texts = new Map<string, string>();

  read(path: string, onError?: OnUnreadable): string {
    const location = super.get(path)!;
    try {
      if (!this.#texts.has(path)) this.#texts.set(path, withUnixLines(readText(location)));
    } catch (error) {
      if (!onError) throw error;
      onError(error, location);
    }
    return this.#texts.get(path) ?? "";
  }

  /** No exception may cross the wasm. The file is in use, so `read` will meet the failure again. */
  override get(path: string): string {
    return this.read(path, () => {});
  }
}

function locateFiles(
  roots: readonly string[],
  options: Options,
  onError: OnUnreadable | undefined,
  onHiddenLink: (location: string) => void,
): readonly Locations[] {
  const listings = roots.map((root) => {
    const files = walk(root, onError, onHiddenLink).filter(
      ({ path, isFolder }) => !isFolder && !path.endsWith(EXAMPLES_ENDING),
    );
    return Object.fromEntries(files.map(({ path, location }) => [path, location]));
  });
  // With locations in place of texts, opening them cleans the paths and checks the options.
  return Library.open(inlineEngine, listings, options).contents.roots;
}

function isErb(path: string): boolean {
  return path.endsWith(".erb");
}

function treeOf(paths: readonly string[], textOf: (path: string) => string): Tree {
  return Object.fromEntries(paths.toSorted().map((path) => [path, textOf(path)]));
}

/** A file whose error `onError` takes counts as empty. It may be told of one more than once. */
export function scan(folders: Folders, options: Options = {}, onError?: OnUnreadable): Scan {
  const linkWarnings: string[] = [];
  const locations = locateFiles(resolveRoots(folders), options, onError, (link) =>
    linkWarnings.push(`'${shown(link)}' is left out: its link leads to a dotfile or into a dot folder`),
  );
  const roots = locations.map((files) => new LazyRoot(files));
  const library = new Library(inlineEngine, { roots, options });
  const filesInUse = (withMatches: boolean): Set<string> =>
    new Set(split(library.run((wasm, id) => wasm.filesInUse(id, withMatches))));
  const [inUse, named] = [filesInUse(true), filesInUse(false)];
  const listsUnread = inUse.has(UNREAD);
  // `"tones/" ~ tone` matches an image in that folder too, which nobody meant to include.
  for (const path of inUse) {
    const isText = (files: Locations): boolean => files.has(path) && !isBinary(files.get(path)!);
    if (!named.has(path) && !locations.some(isText)) inUse.delete(path);
  }
  const select = (keeps: (path: string) => boolean): Tree[] =>
    roots.map((root) => {
      const paths = [...root.keys()];
      const tree = treeOf(paths.filter(keeps), (path) => (inUse.has(path) ? root.read(path, onError) : ""));
      return listsUnread ? withUnread(tree, paths) : tree;
    });
  return {
    trees: select((path) => inUse.has(path)),
    treesWithErb: select((path) => inUse.has(path) || isErb(path)),
    erbFiles: locations.flatMap((files) => [...files.values()].filter(isErb)),
    linkWarnings,
  };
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
