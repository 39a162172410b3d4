// `promptree` without the inlined wasm, for pages that fetch and cache it as a file.

import { Engine, cannotStart, type Exports } from "./engine/instance.js";
import { PromptError } from "./errors.js";
import { instantiate } from "./generated/engine/instantiate.js";
import { createPromptsOn, type CreatePrompts } from "./prompts.js";

export * from "./api.js";

let compiled: WebAssembly.Module | undefined;

async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new PromptError(`Could not fetch ${url}`, { cause });
  });
  if (!response.ok) throw new PromptError(`Could not fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** Loads `promptree/engine.wasm`, from its URL, its bytes or a compiled module. Await it before `createPrompts`. */
export async function init(
  source: string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module,
): Promise<void> {
  try {
    const given = typeof source === "string" || source instanceof URL ? await download(source) : source;
    compiled = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given as BufferSource);
  } catch (cause) {
    throw cannotStart(cause);
  }
}

export const createPrompts: CreatePrompts = createPromptsOn(
  new Engine<Exports>(instantiate, () => {
    if (!compiled) throw new PromptError("With `promptree/slim`, await `init()` before `createPrompts`");
    return compiled;
  }),
);
