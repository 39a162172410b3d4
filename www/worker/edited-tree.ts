import { unobserved } from "../../pkg-template/project/unobserved.js";
import { createPrompts } from "../../pkg-template/slim.js";
import type { Options, Prompts, Tree } from "../../pkg-template/types.js";
import { fileOf, withTexts } from "../files.js";
import type { Edits } from "./protocol.js";

/** The saved files, and the same files with the page's unsaved edits. */
export class EditedTree {
  readonly saved: Prompts;
  readonly #trees: readonly Tree[];
  readonly #options: Options;
  #edited: Prompts;
  #edits: Edits = new Map();

  constructor(trees: readonly Tree[], options: Options) {
    this.#trees = trees;
    this.#options = unobserved(options);
    this.saved = createPrompts(trees, this.#options);
    this.#edited = createPrompts(trees, this.#options);
  }

  /** Other files, with the same options. */
  openOther(trees: readonly Tree[]): Prompts {
    return createPrompts(trees, this.#options);
  }

  with(edits: Edits): Prompts {
    const changed = [...new Set([...this.#edits.keys(), ...edits.keys()])]
      .filter((key) => this.#edits.get(key) !== edits.get(key))
      .map((key) => ({ ...fileOf(key), text: edits.get(key) }));
    // `update` reaches only the first root.
    if (changed.some(({ root }) => root > 0)) {
      this.#edited = this.openOther(withTexts(this.#trees, edits));
    } else if (changed.length > 0) {
      const texts = changed.map(({ path, text }) => [path, text ?? this.#trees[0]?.[path] ?? null]);
      this.#edited.update(Object.fromEntries(texts));
    }
    this.#edits = edits;
    return this.#edited;
  }
}
