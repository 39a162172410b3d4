// Paths of which only parts are known.

import { existsSync } from "node:fs";
import { isAbsolute, posix, resolve, sep } from "node:path";
import { isWithin } from "../../node/nesting.js";
import { followed } from "./checkout.js";

/** Stands for any text, folders included. No real path has this character. */
export const ANY = "\0";

/** How globs and translation libraries leave a gap in a path. */
const GAP = /\*\*\/|\*+|\{+[^{}]*\}+|__[a-z]+__(?=\.)|__lng__|%s/g;

/** A segment that starts with a name, and is not just an ending. */
const NAMED_SEGMENT = /(^|\/)\.?[^\0./]/;

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

export class PathPattern {
  /** The file or folder that is certain. It is empty if the pattern may start anywhere. */
  readonly start: string;
  /** What follows that. */
  readonly rest: string;
  readonly #expression: RegExp;

  /** @param base Where the text starts, if it is relative. That may be `ANY`. */
  constructor(text: string, base: string) {
    const path = withSlashes(isAbsolute(text) ? text : `${base}/${text}`)
      // What is added to a folder's name is in that folder.
      .replace(/(?<=\/\.\.?)\0/g, `/${ANY}`)
      // The way up from an unknown folder is unknown.
      .replace(/^.*\0.*\/\.\.(?=\/|$)/s, ANY);
    const full = posix.normalize(path).replace(/(?<=.)\/$/, "");
    const end = full.includes(ANY) ? Math.max(full.lastIndexOf("/", full.indexOf(ANY)), 0) : full.length;
    this.start = end === 0 ? "" : resolve(full.slice(0, end));
    this.rest = full.slice(end);
    const starts = this.start && existsSync(this.start) ? [this.start, followed(this.start)] : [this.start];
    const escaped = (it: string): string => it.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/\0+/g, ".*");
    const paths = starts.map((start) => escaped(withSlashes(start) + this.rest));
    // `require` may add an ending.
    this.#expression = new RegExp(`^(${paths.join("|")})($|/|\\.(js|json)$)`, "s");
  }

  /** Whether it names more than one of these folders, or a folder above them. */
  isNarrowerThan(folders: readonly string[]): boolean {
    const isBroad = this.start === "" || folders.some((folder) => isWithin(folder, this.start));
    return !isBroad || NAMED_SEGMENT.test(this.rest);
  }

  /** Whether it can mean the path, a folder that holds it, or something behind it, if that is a link. */
  matches(path: string): boolean {
    return this.#expression.test(withSlashes(path)) || isWithin(this.start, path);
  }
}

/** What a string could mean as a path from these folders. One whose start is unknown may be anywhere, if not there. */
export function patternsFor(written: string, folders: readonly string[]): PathPattern[] {
  const text = written.replace(GAP, ANY);
  const [, tail] = /^\0[\0/.]*\/(.+)$/s.exec(text) ?? [];
  const patterns = folders.map((folder) => new PathPattern(tail ?? text, folder));
  // Such a text may be added to a folder's name.
  if (text.startsWith("/")) patterns.push(...folders.map((folder) => new PathPattern(`.${text}`, folder)));
  const isFound = patterns.some(({ start }) => !folders.includes(start) && existsSync(start));
  return tail === undefined || isFound ? patterns : [...patterns, new PathPattern(tail, ANY)];
}
