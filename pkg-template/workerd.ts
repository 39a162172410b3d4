// `promptree` for Cloudflare Workers and other runtimes that refuse to compile bytes, but import a `.wasm` file.

// @ts-expect-error -- the runtime or its bundler makes a WebAssembly.Module of this file, which the build writes
import module from "./engine.wasm";
import { Engine, type Exports } from "./engine/instance.js";
import { instantiate } from "./generated/engine/instantiate.js";
import { createPromptsOn, type CreatePrompts } from "./prompts.js";

export * from "./api.js";

export const createPrompts: CreatePrompts = createPromptsOn(new Engine<Exports>(instantiate, () => module));
