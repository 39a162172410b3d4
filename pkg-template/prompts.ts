import type { Call, Contents } from "./engine/call.js";
import type { Engine, Exports } from "./engine/instance.js";
import { Library, split } from "./engine/library.js";
import { isPlain } from "./engine/objects.js";
import { describeArgument } from "./engine/values.js";
import { PromptError } from "./errors.js";
import type { RenderedMessages } from "./messages.js";
import type { AnySignatures, Options, Prompts, Signatures, Tree } from "./types.js";

/** How `promptree/tools` reads a tree. A registered symbol, so that it works across copies of the package. */
const CONTENTS = Symbol.for("promptree.contents");

export function contentsOf(prompts: unknown): Contents {
  const read: unknown = Object(prompts)[CONTENTS];
  if (typeof read !== "function")
    throw new PromptError("Expected what `createPrompts` or `loadPrompts` returns");
  return read();
}

function renderText(wasm: Exports, id: number, { rows }: Call, system = false): string {
  if (!wasm.render(id, describeArgument(rows, 0), describeArgument(rows, 1), system)) throw rows[2];
  return rows[0] as string;
}

function renderSystem(wasm: Exports, id: number, call: Call): string {
  return renderText(wasm, id, call, true);
}

function renderMessages(wasm: Exports, id: number, call: Call): RenderedMessages<unknown> {
  const { rows } = call;
  const messages = (call.messages = []);
  return {
    messages,
    meta: wasm.renderMessages(id, describeArgument(rows, 0), describeArgument(rows, 1)),
  };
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
      render: (prompt: unknown, inputs?: unknown) => library.run(renderText, prompt, inputs),
      renderSystem: (prompt: unknown, inputs?: unknown) => library.run(renderSystem, prompt, inputs),
      renderMessages: (prompt: unknown, inputs?: unknown) => library.run(renderMessages, prompt, inputs),
      update: (changes: unknown) => library.update(changes),
      has: (name: unknown) => typeof name === "string" && library.run((wasm, id) => wasm.has(id, name)),
      list: () => split(library.run((wasm, id) => wasm.list(id))),
      [CONTENTS]: () => library.contents,
    };
    return prompts as unknown as Prompts<S>;
  };
}
