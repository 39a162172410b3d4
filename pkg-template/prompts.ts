import type { Contents } from "./engine/call.js";
import type { Engine } from "./engine/instance.js";
import { Library, split } from "./engine/library.js";
import { isPlain } from "./engine/objects.js";
import { PromptError } from "./errors.js";
import { renderCalls } from "./render-calls.js";
import type { AnySignatures, Options, Prompts, Signatures, Tree } from "./types.js";

/** How `promptree/tools` reads a tree. A registered symbol, so that it works across copies of the package. */
const CONTENTS = Symbol.for("promptree.contents");

export function contentsOf(prompts: unknown): Contents {
  const read: unknown = Object(prompts)[CONTENTS];
  if (typeof read !== "function")
    throw new PromptError("Expected what `createPrompts` or `loadPrompts` returns");
  return read();
}

export interface CreatePrompts {
  /**
   * Opens a tree, or several as roots: the first that has a template wins.
   * @throws PromptError if a path or an option is not valid. A template is not parsed until it is used.
   */
  <S extends Signatures = AnySignatures>(trees: Tree | readonly Tree[], options?: Options): Prompts<S>;
}

export function createPromptsOn(engine: Engine): CreatePrompts {
  return <S extends Signatures>(trees: Tree | readonly Tree[], options: Options = {}): Prompts<S> => {
    const isObject = typeof options === "object" && options !== null && isPlain(options);
    const library = Library.open(
      engine,
      Array.isArray(trees) ? trees : [trees],
      isObject ? { ...options } : options,
    );
    library.run((wasm, id) => wasm.validatePaths(id));
    // Closures and not methods, so that each can be passed around on its own.
    const prompts = {
      ...renderCalls(library),
      update: (changes: unknown) => library.update(changes),
      has: (name: unknown) => typeof name === "string" && library.run((wasm, id) => wasm.has(id, name)),
      list: () => split(library.run((wasm, id) => wasm.list(id))),
      [CONTENTS]: () => library.contents,
    };
    return prompts as unknown as Prompts<S>;
  };
}
