// `promptree` for browsers. Its wasm is inlined in a form that is smaller to download than base64,
// but slower to decode.

import { Engine, type Exports } from "./engine/instance.js";
import { decodePrintable } from "./engine/printable.js";
import { instantiate } from "./generated/engine/instantiate.js";
import printable from "./generated/engine/printable.js";
import { createPromptsOn, type CreatePrompts } from "./prompts.js";

export * from "./api.js";

export const createPrompts: CreatePrompts = createPromptsOn(
  new Engine<Exports>(instantiate, () => new WebAssembly.Module(decodePrintable(printable))),
);
