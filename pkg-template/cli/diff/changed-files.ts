// The files that differ between a commit and the work tree, and which of them a config's code can read.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { isWithin } from "../../node/nesting.js";
import { followed, type Checkout } from "./checkout.js";
import type { Commit } from "./git.js";
import { ANY, matcherOf, splitAtUnknown, withSlashes } from "./path-patterns.js";

/** An app's code and templates, and the files of its tools. */
const APP_SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|s?css|py|rb|rs|go|java|sh|j2|jinja2?|examples\.json|lockb?)$|^\.|-lock\.\w+$/;

/** Loading any module reads these. */
export function isManifest(path: string): boolean {
  return /^(package|[jt]sconfig.*)\.json$/.test(basename(path));
}

/** What is known of the code that reads a path. */
export interface Reader {
  /** The real paths of the config and its imports. */
  modules: readonly string[];
  /** Whether the code, a template or an example writes this name. */
  mentions(name: string): boolean;
}

export class ChangedFiles {
  readonly #checkout: Checkout;
  /** These may have changed, as far as Git can tell at a glance. A link may lead to what has. */
  readonly #tracked: ReadonlySet<string>;
  readonly #untracked: ReadonlySet<string>;
  readonly #verdicts = new Map<string, boolean>();

  constructor(commit: Commit, checkout: Checkout) {
    const doubtful = commit.files.filter(
      (file) => file.kind === "link" || (file.kind === "file" && !commit.unchanged.has(file)),
    );
    this.#checkout = checkout;
    this.#tracked = new Set([...doubtful.map(({ path }) => path), ...commit.added()]);
    this.#untracked = new Set(commit.untracked());
  }

  /** Whether the file at a real path has changed, or is only on one side. */
  has(path: string): boolean {
    if (!this.#tracked.has(path) && !this.#untracked.has(path)) return false;
    if (!this.#verdicts.has(path)) {
      this.#verdicts.set(path, this.#contentAt(this.#checkout.restore(path)) !== this.#contentAt(path));
    }
    return this.#verdicts.get(path)!;
  }

  /** The changed files that a full pattern can mean. */
  matching(pattern: string, { modules, mentions }: Reader): string[] {
    const [known, rest] = splitAtUnknown(pattern);
    const starts = known === "" ? [] : [resolve(known), followed(resolve(known))];
    const matchers = [pattern, ...starts.map((start) => withSlashes(start) + rest)].map(matcherOf);
    const matches = (path: string): boolean => matchers.some((matcher) => matcher(path));
    // A pattern that takes in even the code that reads says little, and must not make each edit of the app a change.
    const isVague = (rest === "" || rest.endsWith(ANY)) && modules.some((it) => it !== known && matches(it));
    const isData = (path: string): boolean =>
      this.#tracked.has(path) && !APP_SOURCE.test(basename(path)) && !isManifest(path);
    const isMeant = (path: string): boolean =>
      isVague
        ? !modules.includes(path) && ((matches(path) && isData(path)) || mentions(basename(path)))
        : matches(path);
    const isLinkOnTheWay = (path: string): boolean => starts.some((start) => isWithin(start, path));
    return [...this.#tracked, ...this.#untracked].filter(
      (path) => (isMeant(path) || isLinkOnTheWay(path)) && this.has(path),
    );
  }

  /** For a link to a folder, that is where it leads. */
  #contentAt(place: string): string | undefined {
    if (!existsSync(place)) return undefined;
    return statSync(place).isFile()
      ? readFileSync(place, "latin1")
      : this.#checkout.originOf(realpathSync(place));
  }
}
