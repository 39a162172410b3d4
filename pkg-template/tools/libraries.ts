// The tools' own copy of each tree, in their own wasm.

import type { Contents } from "../engine/call.js";
import { compileInline } from "../engine/inline.js";
import { Engine } from "../engine/instance.js";
import { Library } from "../engine/library.js";
import base64 from "../generated/tools/base64.js";
import { instantiate } from "../generated/tools/instantiate.js";
import { contentsOf } from "../prompts.js";

type Exports = ReturnType<typeof instantiate>;

const engine = new Engine<Exports>(instantiate, () => compileInline(base64));
const libraries = new WeakMap<Contents, ToolsLibrary>();

export type ToolsLibrary = Library<Exports>;

export function libraryOf(prompts: unknown): ToolsLibrary {
  return libraryWith(contentsOf(prompts));
}

function libraryWith(contents: Contents): ToolsLibrary {
  if (!libraries.has(contents)) {
    const base = contents.overrides && libraryWith(contents.overrides.base);
    libraries.set(contents, new Library(engine, contents, base));
  }
  return libraries.get(contents)!;
}
