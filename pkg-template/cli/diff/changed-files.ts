// The files that differ between a commit and the work tree.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { Checkout } from "./checkout.js";
import type { Commit } from "./git.js";
import type { Pair } from "./pair.js";

/** An app's code and templates, and the files of its tools. */
const APP_SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|s?css|py|rb|rs|go|java|sh|j2|jinja2?|examples\.json|lockb?)$|^\.|-lock\.\w+$/;

/** Loading any module reads these. */
export function isManifest(path: string): boolean {
  return /^(package|[jt]sconfig.*)\.json$/.test(basename(path));
}

/** Its paths are real ones. */
export class ChangedFiles {
  /** The files that may have changed, by Git's judgement, and every link, since its target may have. */
  readonly doubtful: ReadonlySet<string>;
  /** The files that only one side has. */
  readonly oneSided: ReadonlySet<string>;
  readonly #checkout: Checkout;
  readonly #untracked: ReadonlySet<string>;
  readonly #verdicts = new Map<string, boolean>();

  constructor(commit: Commit, checkout: Checkout) {
    const touched = commit.files
      .filter((file) => file.kind === "link" || (file.kind === "file" && !commit.unchanged.has(file)))
      .map(({ path }) => path);
    this.#checkout = checkout;
    this.#untracked = new Set(commit.untracked());
    this.oneSided = new Set([
      ...touched.filter((it) => !existsSync(it)),
      ...commit.added(),
      ...this.#untracked,
    ]);
    this.doubtful = new Set([...touched, ...this.oneSided]);
  }

  has(path: string): boolean {
    if (!this.doubtful.has(path)) return false;
    if (!this.#verdicts.has(path)) {
      const [before, after] = this.contentsOf(path, "latin1");
      this.#verdicts.set(path, before !== after);
    }
    return this.#verdicts.get(path)!;
  }

  /** The changed files that pass a test. */
  filter(test: (path: string) => boolean): string[] {
    return [...this.doubtful].filter((path) => test(path) && this.has(path));
  }

  /** Whether Git tracks the file, and it is neither the app's source nor a tool's. */
  isData(path: string): boolean {
    return !this.#untracked.has(path) && !APP_SOURCE.test(basename(path)) && !isManifest(path);
  }

  /** What each side has there. For a link to a folder, that is where it leads. */
  contentsOf(path: string, encoding: BufferEncoding): Pair<string | undefined> {
    const contentAt = (place: string): string | undefined => {
      if (!existsSync(place)) return undefined;
      return statSync(place).isFile()
        ? readFileSync(place, encoding)
        : this.#checkout.originOf(realpathSync(place));
    };
    return [contentAt(this.#checkout.restore(path)), contentAt(path)];
  }
}
