// The tools' own copy of each tree, in their own wasm.

import type { Contents } from "../engine/call.js";
import { compileInline } from "../engine/inline.js";
import { Engine } from "../engine/instance.js";
import { Library } from "../engine/library.js";
import base64 from "../generated/tools/base64.js";
import { instantiate } from "../generated/tools/instantiate.js";
import { contentsOf, createPromptsOn } from "../prompts.js";

type Exports = ReturnType<typeof instantiate>;

export const toolsEngine = new Engine<Exports>(instantiate, () => compileInline(base64));
const libraries = new WeakMap<Contents, ToolsLibrary>();

export type ToolsLibrary = Library<Exports>;

/** `createPrompts` for a command that only analyses, which then need not load the renderer's wasm. */
export const openForTools = /* @__PURE__ */ createPromptsOn(toolsEngine);

export function libraryOf(prompts: unknown): ToolsLibrary {
  return libraryWith(contentsOf(prompts));
}

function libraryWith(contents: Contents): ToolsLibrary {
  if (!libraries.has(contents)) {
    const base = contents.overrides && libraryWith(contents.overrides.base);
    libraries.set(contents, new Library(toolsEngine, contents, base));
  }
  return libraries.get(contents)!;
}
