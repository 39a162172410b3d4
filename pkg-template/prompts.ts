// `createPrompts`, and the object that it returns.

import type { Contents } from "./engine/call.js";
import type { Engine } from "./engine/instance.js";
import { Library, split } from "./engine/library.js";
import { isObject, isPlain } from "./engine/objects.js";
import { PromptError } from "./errors.js";
import { Overlay } from "./overlay.js";
import { renderCalls } from "./render-calls.js";
import type { AnySignatures, Options, Prompts, Signatures, Tree } from "./types.js";

/** How `promptree/tools` reads a tree. It is registered, to work across copies of the package. */
const CONTENTS = Symbol.for("promptree.contents");

export function contentsOf(prompts: unknown): Contents {
  const read: unknown = Object(prompts)[CONTENTS];
  if (typeof read !== "function")
    throw new PromptError("Expected what `createPrompts` or `loadPrompts` returns");
  return read();
}

/** How overrides find the library under them. */
const LIBRARY = Symbol("library");

/** `with`, for prompts whose library is replaced at each reload. */
export function withOf(prompts: object): Prompts["with"] {
  return overriding(Reflect.get(prompts, LIBRARY)) as Prompts["with"];
}

function overriding(under: Overlay | (() => Library)): (overrides: unknown, options?: unknown) => object {
  return (overrides, options) => {
    const overlay = new Overlay(under, overrides, options);
    return promptsOn(overlay, overlay);
  };
}

/** Closures and not methods, so that each can be passed around on its own. */
function promptsOn(library: Library | Overlay, under: Overlay | (() => Library)): object {
  // With a spread, V8 would give each tenant's object its own shape, which slows every call.
  const { render, renderSystem, renderMessages } = renderCalls(library);
  return {
    render,
    renderSystem,
    renderMessages,
    update: (changes: unknown) => library.update(changes),
    with: overriding(under),
    has: (name: unknown) => typeof name === "string" && library.run((wasm, id) => wasm.has(id, name)),
    list: () => split(library.run((wasm, id) => wasm.list(id))),
    [CONTENTS]: () => library.contents,
  };
}

export interface CreatePrompts {
  /**
   * Opens a tree, or several as roots: the first that has a template wins.
   * @throws PromptError if a path or an option is not valid. A template is not parsed until it is
   * used.
   */
  <S extends Signatures = AnySignatures>(trees: Tree | readonly Tree[], options?: Options): Prompts<S>;
}

export function createPromptsOn(engine: Engine): CreatePrompts {
  return <S extends Signatures>(trees: Tree | readonly Tree[], options: Options = {}): Prompts<S> => {
    const copied = isObject(options) && isPlain(options) ? { ...options } : options;
    const library = Library.open(engine, Array.isArray(trees) ? trees : [trees], copied);
    library.run((wasm, id) => wasm.validatePaths(id));
    const own = (): Library => library;
    const prompts = { ...promptsOn(library, own), [LIBRARY]: own };
    return prompts as unknown as Prompts<S>;
  };
}
