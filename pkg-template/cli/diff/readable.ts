// Which changed files a config's code can read: those that its strings name, and those that it was seen to open.

import { existsSync } from "node:fs";
import { basename, dirname, extname, parse, relative, sep } from "node:path";
import { isWithin } from "../../node/nesting.js";
import { isManifest, type ChangedFiles } from "./changed-files.js";
import { patternsFor, type PathPattern } from "./path-patterns.js";
import type { Reads } from "./reads.js";

/** No path is this long, or has a line break. */
const PROSE = /\n|[^]{1000}/;

/** What is known of one side. Its paths are real ones. */
export interface Surroundings {
  changed: ChangedFiles;
  /** The config, and then what it imports. */
  modules: readonly string[];
  /** The files that the config has opened. */
  opened: readonly string[];
  /** Whether a template or an example writes this text. */
  mentions(text: string): boolean;
}

function homesOf({ modules }: Surroundings): string[] {
  return [process.cwd(), ...modules.slice(0, 1).map(dirname)];
}

function patternsOf({ access, strings }: Reads, side: Surroundings): PathPattern[] {
  // A package is given many strings that are no paths, such as the "docs" of an enum, or the end of a URL.
  const isPath = (text: string, pattern: PathPattern): boolean =>
    access.has("read") ||
    access.has("probe") ||
    (pattern.start !== "" && /[\w.][./\\]/.test(text)) ||
    side.opened.some((path) => !side.modules.includes(path) && pattern.matches(path));
  return strings
    .filter(({ text }) => !PROSE.test(text))
    .flatMap(({ text, folder }) =>
      patternsFor(text, [...new Set([folder, ...homesOf(side)])]).filter(
        (pattern) =>
          !side.modules.includes(pattern.start) &&
          pattern.isNarrowerThan(homesOf(side)) &&
          isPath(text, pattern),
      ),
    );
}

/** The changed files that the strings of some code name. If it reads files and names none, every data file counts. */
export function namedFiles(reads: Reads, side: Surroundings): string[] {
  const { access } = reads;
  const { changed, modules, mentions } = side;
  const [patterns, homes] = [patternsOf(reads, side), homesOf(side)];
  // A folder that holds even the code that reads must not make each edit of the app a change.
  const holdsCode = (pattern: PathPattern): boolean => modules.some((module) => pattern.matches(module));
  const isNamed = (path: string): boolean =>
    patterns.some((pattern) => pattern.matches(path) && (changed.isData(path) || !holdsCode(pattern)));

  const namesSomething = (pattern: PathPattern): boolean =>
    (!homes.includes(pattern.start) && existsSync(pattern.start)) ||
    [...side.opened, ...changed.doubtful].some((path) => pattern.matches(path));
  const readsAnyData = access.has("program") || (access.has("read") && !patterns.some(namesSomething));
  const isAnyData = (path: string): boolean => changed.isData(path) || mentions(basename(path));
  // A template or an example may hand a function the path to read.
  const isGiven = (path: string): boolean =>
    homes.some((home) => isWithin(path, home) && mentions(relative(home, path).replaceAll(sep, "/")));

  const onlyProbes = access.size === 1 && access.has("probe");
  return changed.filter((path) => {
    if (modules.includes(path) || (onlyProbes && !changed.oneSided.has(path))) return false;
    return isNamed(path) || (readsAnyData ? isAnyData(path) : access.has("read") && isGiven(path));
  });
}

/** As `faq/en.md` is to `faq/fr.md`, or `en/faq.md` to `fr/faq.md`. */
function areNeighbors(one: string, other: string): boolean {
  const [ones, others] = [one.split(sep), other.split(sep)];
  const differing = ones.filter((segment, index) => segment !== others[index]);
  return extname(one) === extname(other) && ones.length === others.length && differing.length === 1;
}

/** The changed files that a config has opened. If its code does not spell out which, it may as well open a neighbor. */
export function openedFiles(reads: Reads, side: Surroundings): string[] {
  const { changed, modules } = side;
  const opened = side.opened.filter((path) => !modules.includes(path) && !isManifest(path));
  const patterns = patternsOf(reads, side);
  const isSpelledOut = (path: string): boolean =>
    patterns.some((pattern) => pattern.matches(path)) ||
    reads.strings.some(({ text }) => text === parse(path).name || text === basename(path));
  // What lies at the top of a project is there for all sorts of reasons.
  const isAtTop = (path: string): boolean => homesOf(side).some((home) => isWithin(home, dirname(path)));
  const chosen = opened.filter((path) => !isAtTop(path) && !isSpelledOut(path));
  return changed.filter(
    (path) =>
      opened.includes(path) || (!modules.includes(path) && chosen.some((it) => areNeighbors(it, path))),
  );
}
