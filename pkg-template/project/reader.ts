// From roots to trees, in any runtime. The renderer decides which files belong, and no other file is opened.

import type { Engine, Exports } from "../engine/instance.js";
import { Library, split } from "../engine/library.js";
import type { Options, Tree } from "../types.js";
import type { Disk, OnUnreadable } from "./disk.js";
import { examplesAmong, isExamplesFile, type ExamplesPlace } from "./examples-files.js";
import { plainTextProblem } from "./plain-text.js";
import { isBinary, textAt, withUnixLines } from "./text.js";
import { UNREAD, withUnread } from "./unread.js";

/** A file's text in an editor. */
export interface Unsaved {
  root: number;
  path: string;
  text: string;
}

export interface ReadRequest {
  engine: Engine<Exports>;
  disk: Disk;
  roots: readonly string[];
  options: Options;
  /** These files are read too, and so are those that their unsaved texts name. */
  unsaved?: readonly Unsaved[] | undefined;
}

/** Where each file of a root is, by its clean path. */
export type Locations = ReadonlyMap<string, string>;

/** What several roots hold. */
export interface RootContents {
  /** A file that could not be read is empty here, so that what names it can still be checked. */
  trees: Tree[];
  /** The trees without the files that could not be read. */
  readableTrees: Tree[];
  /** The trees and their `.erb` files, empty, which lets the renderer explain why it cannot use one. */
  treesWithErb: Tree[];
  /** Every file but the examples, whether or not it was read. */
  locations: readonly Locations[];
  examplesFiles: ExamplesPlace[];
  /** Where the `.erb` files are. */
  erbFiles: string[];
  /** Set if there are no templates, but text files that were most likely meant as such. */
  plainTextProblem: string | undefined;
}

/** A root as the renderer takes it, which reads a file when the renderer first asks for its text. */
class LazyRoot extends Map<string, string> {
  readonly #disk: Disk;
  readonly #texts = new Map<string, string>();

  constructor(disk: Disk, locations: Locations) {
    super(locations);
    this.#disk = disk;
  }

  read(path: string, onError?: OnUnreadable): string {
    const location = super.get(path)!;
    try {
      if (!this.#texts.has(path)) this.#texts.set(path, withUnixLines(textAt(this.#disk, location)));
    } catch (error) {
      if (!onError) throw error;
      onError(error, location);
    }
    return this.#texts.get(path) ?? "";
  }

  /** The same root with other texts for some files, which need not exist. */
  with(unsaved: readonly Unsaved[]): LazyRoot {
    const added = unsaved.map(({ path }) => [path, path] as const);
    const edited = new LazyRoot(this.#disk, new Map([...added, ...this]));
    for (const [path, text] of this.#texts) edited.#texts.set(path, text);
    for (const { path, text } of unsaved) edited.#texts.set(path, text);
    return edited;
  }

  wasRead(path: string): boolean {
    return this.#texts.has(path);
  }

  /** The wasm calls this, so it must not throw. `readRoots` reads each file in use again, and reports the failure then. */
  override get(path: string): string {
    return this.read(path, () => {});
  }
}

function isErb(path: string): boolean {
  return path.endsWith(".erb");
}

function pathsInUse(library: Library, disk: Disk, locations: readonly Locations[]): Set<string> {
  const ask = (withMatches: boolean): string[] =>
    split(library.run((wasm, id) => wasm.filesInUse(id, withMatches)));
  const named = new Set(ask(false));
  const isText = (path: string): boolean =>
    locations.some((files) => files.has(path) && !isBinary(disk, files.get(path)!));
  // `"tones/" ~ tone` matches an image in that folder too, which nobody meant to include.
  return new Set(ask(true).filter((path) => named.has(path) || path === UNREAD || isText(path)));
}

/**
 * Reads several roots together, since a template in one may name a file in another.
 * @throws PromptError that names the file or folder at fault, unless `onError` takes it.
 */
export function readRoots(
  { engine, disk, roots, options, unsaved = [] }: ReadRequest,
  onError?: OnUnreadable,
): RootContents {
  const listings = roots.map((root) => disk.list(root, onError));
  const candidates = listings.map((files) =>
    Object.fromEntries(
      files.filter((file) => !isExamplesFile(file)).map((file) => [file.path, file.location]),
    ),
  );
  // With locations in place of texts, opening them cleans the paths and checks the options.
  const locations = Library.open(engine, candidates, options).contents.roots;
  const lazyRoots = locations.map((files) => new LazyRoot(disk, files));
  const usedIn = (roots: LazyRoot[]) => pathsInUse(new Library(engine, { roots, options }), disk, locations);
  const inUse = usedIn(lazyRoots);
  if (unsaved.length > 0) {
    const edited = lazyRoots.map((files, index) => files.with(unsaved.filter(({ root }) => root === index)));
    for (const path of [...usedIn(edited), ...unsaved.map(({ path }) => path)]) inUse.add(path);
  }
  for (const root of lazyRoots) {
    for (const path of root.keys()) if (inUse.has(path)) root.read(path, onError);
  }

  const select = (keeps: (path: string, root: LazyRoot) => boolean): Tree[] =>
    lazyRoots.map((root) => {
      const kept = [...root.keys()].filter((path) => keeps(path, root)).sort();
      const tree = Object.fromEntries(kept.map((path) => [path, root.wasRead(path) ? root.get(path) : ""]));
      return inUse.has(UNREAD) ? withUnread(tree, root.keys()) : tree;
    });
  const everyLocation = locations.flatMap((files) => [...files.values()]);
  const trees = select((path) => inUse.has(path));
  const erbFiles = everyLocation.filter(isErb);
  return {
    trees,
    readableTrees: onError ? select((path, root) => inUse.has(path) && root.wasRead(path)) : trees,
    treesWithErb: select((path) => inUse.has(path) || isErb(path)),
    locations,
    examplesFiles: examplesAmong(listings),
    erbFiles,
    plainTextProblem: inUse.size === 0 ? plainTextProblem(disk, everyLocation) : undefined,
  };
}
