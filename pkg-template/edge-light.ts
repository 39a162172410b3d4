// `promptree` for Next.js's edge runtime, which compiles no bytes, but imports a `.wasm?module`.

// @ts-expect-error -- the bundler makes a WebAssembly.Module of this file, which the build writes
import module from "./engine.wasm?module";
import { Engine, type Exports } from "./engine/instance.js";
import { instantiate } from "./generated/engine/instantiate.js";
import { createPromptsOn, type CreatePrompts } from "./prompts.js";

export * from "./api.js";

/** Next.js compiles it outside the sandbox, so wasm-bindgen would take it for bytes. */
function adoptedModule(): WebAssembly.Module {
  return module instanceof WebAssembly.Module
    ? module
    : Object.setPrototypeOf(module, WebAssembly.Module.prototype);
}

export const createPrompts: CreatePrompts = createPromptsOn(new Engine<Exports>(instantiate, adoptedModule));
