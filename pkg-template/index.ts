// `promptree` for Node, and for any runtime without an entry of its own.

import { inlineEngine } from "./engine/inline-engine.js";
import { createPromptsOn, type CreatePrompts } from "./prompts.js";

export * from "./api.js";

export const createPrompts: CreatePrompts = createPromptsOn(inlineEngine);
