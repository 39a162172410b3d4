// The engine of `promptree/slim`, whose wasm comes from the caller.

import { PromptError } from "../errors.js";
import { instantiate } from "../generated/engine/instantiate.js";
import { Engine, type Exports } from "./instance.js";

let compiled: WebAssembly.Module | undefined;

/** Gives the engine its wasm. */
export function supplyWasm(module: WebAssembly.Module): void {
  compiled = module;
}

export const slimEngine = new Engine<Exports>(instantiate, () => {
  if (!compiled) throw new PromptError("With `promptree/slim`, await `init()` before `createPrompts`");
  return compiled;
});
