// What `prompts.with` makes: overrides that follow the prompts under them, and fall back to them.

import type { Contents } from "./engine/call.js";
import type { Exports } from "./engine/instance.js";
import { overrideRootOf } from "./engine/failures.js";
import type { Library, Work } from "./engine/library.js";
import { isObject, isPlain } from "./engine/objects.js";
import { PromptError, PromptLimitError } from "./errors.js";
import type { OverrideOptions } from "./types.js";

/** One call, which may be made more than once. */
interface Attempts<T> {
  render(library: Library): T;
  isReported: boolean;
}

function handlerOf(options: unknown = {}): OverrideOptions["onError"] {
  if (isObject(options) && isPlain(options)) {
    const { onError, ...others } = options as OverrideOptions;
    const isValid = onError === undefined || typeof onError === "function";
    if (isValid && Object.keys(others).length === 0) return onError;
  }
  throw new PromptError("The options of `with` must be an object with nothing but the function `onError`");
}

export class Overlay {
  /** The layer before this one, or else what gives the tree, which a reload may replace. */
  readonly #under: Overlay | (() => Library);
  readonly #onError: OverrideOptions["onError"];
  /** The number of its root. */
  readonly #root: number;
  #files: ReadonlyMap<string, string>;
  #library: Library | undefined;
  /** What was under it when `#library` was made. */
  #covered: Contents | undefined;

  constructor(under: Overlay | (() => Library), overrides: unknown, options: unknown) {
    this.#under = under;
    this.#onError = handlerOf(options) ?? (under instanceof Overlay ? under.#onError : undefined);
    this.#root = under instanceof Overlay ? under.#root - 1 : -1;
    this.#files = this.#below.overridesByPath(overrides, false) as Map<string, string>;
  }

  get #below(): Library {
    return this.#under instanceof Overlay ? this.#under.library : this.#under();
  }

  /** The overrides over the tree as it is now. */
  get library(): Library {
    const below = this.#below;
    if (below.contents !== this.#covered) {
      // It holds on to all that was compiled from the old version.
      this.#library?.close();
      this.#library = below.overridden(this.#files);
      this.#covered = below.contents;
    }
    return this.#library!;
  }

  get contents(): Contents {
    return this.library.contents;
  }

  update(changes: unknown): void {
    const files = new Map(this.#files);
    for (const [path, text] of this.library.overridesByPath(changes, true)) {
      if (text === null) files.delete(path);
      else files.set(path, text);
    }
    this.#files = files;
    this.#covered = undefined;
  }

  run<T>(work: Work<Exports, T>, subject?: unknown, inputs?: unknown, options?: unknown): T {
    if (this.#onError === undefined) return this.library.run(work, subject, inputs, options);
    // An iterator can be read only once, so the attempts share the items that have been read.
    const listed = new Map();
    const render = (library: Library): T => library.run(work, subject, inputs, options, listed);
    return this.#attempt({ render, isReported: false });
  }

  #attempt<T>(attempts: Attempts<T>): T {
    try {
      return attempts.render(this.library);
    } catch (error) {
      if (!(error instanceof PromptError)) throw error;
      const culprit = this.#layerAt(overrideRootOf(error));
      if (culprit === undefined) return this.#retryIfSuspect(error, attempts);
      if (culprit.#onError === undefined) throw error;
      culprit.#report(error, attempts);
      return culprit.#attemptWithout(attempts);
    }
  }

  /**
   * An override can make a sound file fail, by leaving out a macro or by using up a limit. The
   * failure is the override's if the render succeeds without the overrides.
   */
  #retryIfSuspect<T>(error: PromptError, attempts: Attempts<T>): T {
    const { includeChain = [] } = error as { includeChain?: string[] };
    const isCallers = "cause" in error && !(error instanceof PromptLimitError);
    const isSuspect = !isCallers || includeChain.some((path) => this.#files.has(path));
    if (this.#onError === undefined || !isSuspect) throw error;
    const further = { ...attempts, isReported: false };
    let result: T;
    try {
      result = this.#attemptWithout(further);
    } catch (again) {
      throw further.isReported ? again : error;
    }
    if (further.isReported) attempts.isReported = true;
    else this.#report(error, attempts);
    return result;
  }

  #attemptWithout<T>(attempts: Attempts<T>): T {
    const under = this.#under;
    return under instanceof Overlay ? under.#attempt(attempts) : attempts.render(under());
  }

  #report(error: PromptError, attempts: Attempts<unknown>): void {
    attempts.isReported = true;
    this.#onError?.call(undefined, error);
  }

  #layerAt(root: number | undefined): Overlay | undefined {
    if (root === this.#root) return this;
    return this.#under instanceof Overlay ? this.#under.#layerAt(root) : undefined;
  }
}
