// `promptree` for runtimes such as Cloudflare Workers, which compile no bytes but import a `.wasm`.

// @ts-expect-error -- the build writes this file, and the runtime makes a WebAssembly.Module of it
import module from "./engine.wasm";
import { Engine, type Exports } from "./engine/instance.js";
import { instantiate } from "./generated/engine/instantiate.js";
import { createPromptsOn, type CreatePrompts } from "./prompts.js";

export * from "./api.js";

export const createPrompts: CreatePrompts = createPromptsOn(new Engine<Exports>(instantiate, () => module));
