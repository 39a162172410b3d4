// The engine of `promptree`, whose wasm is inlined as base64.

import base64 from "../generated/engine/base64.js";
import { instantiate } from "../generated/engine/instantiate.js";
import { compileInline } from "./inline.js";
import { Engine, type Exports } from "./instance.js";

export const inlineEngine = new Engine<Exports>(instantiate, () => compileInline(base64));
