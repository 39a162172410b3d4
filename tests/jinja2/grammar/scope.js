// What the generator knows of the place where it is writing.
//
// There are few names, so that they collide. A name always holds one type, so that most templates render, and
// one name of each type is also an input.

export const TEXTS = ["a", "b", "name"];
export const NUMBERS = ["i", "j", "count"];

/** A macro may call only those before it, and a block name only those after it, so that every render ends. */
export const MACROS = ["plain", "rest", "down", "wrap"];
export const BLOCKS = ["page", "row", "cell"];

export const fileScope = (random, changes) => ({
  random,
  /** How many more levels of statements may nest. */
  depth: 2,
  /** The names that are probably defined. */
  known: new Set(["name", "count"]),
  macros: MACROS,
  blocks: [],
  /** The blocks that this file has so far, since Python refuses a second of one name. */
  ownBlocks: new Set(),
  /** The blocks that the files it extends have. */
  inheritedBlocks: new Set(),
  /** The files that may be included or imported, and those of the whole tree that have been. */
  files: [],
  usedFiles: new Set(),
  /** The macros that `lib.j2` defines. */
  library: [],
  /** Whether a namespace or a list to change may be made here. */
  keepsState: true,
  canBreak: false,
  hasLoop: false,
  hasSuper: false,
  /** Whether the output is collected as a value. */
  captured: false,
  ...changes,
});

/** The scope of a body, in which `names` are defined too. */
export const inner = (scope, names = [], changes = {}) => ({
  ...scope,
  depth: scope.depth - 1,
  known: new Set([...scope.known, ...names]),
  ...changes,
});
