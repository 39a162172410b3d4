// `promptree` without the inlined wasm, for pages that fetch and cache it as a file.

import { cannotStart } from "./engine/instance.js";
import { slimEngine, supplyWasm } from "./engine/slim-engine.js";
import { PromptError } from "./errors.js";
import { createPromptsOn, type CreatePrompts } from "./prompts.js";

export * from "./api.js";

async function download(url: string | URL): Promise<ArrayBuffer> {
  const failed = (cause: unknown): never => {
    throw new PromptError(`Could not fetch ${url}`, { cause });
  };
  const response = await fetch(url).catch(failed);
  if (!response.ok) throw new PromptError(`Could not fetch ${url}: status ${response.status}`);
  return response.arrayBuffer().catch(failed);
}

function isWasm(bytes: unknown): boolean {
  try {
    return WebAssembly.validate(bytes as BufferSource);
  } catch {
    return false;
  }
}

/**
 * Loads `promptree/engine.wasm`, from its URL, its bytes or a compiled module. Await it before
 * `createPrompts`.
 * @throws PromptError if that cannot be fetched or compiled. It can then be called again.
 */
export async function init(
  source: string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module,
): Promise<void> {
  const isUrl = typeof source === "string" || source instanceof URL;
  const given = isUrl ? await download(source) : source;
  try {
    supplyWasm(
      given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given as BufferSource),
    );
  } catch (cause) {
    // A Content-Security-Policy gives the same error as a server that answers with index.html.
    if (isWasm(given)) throw cannotStart(cause);
    const needed = "`init` needs `promptree/engine.wasm`, by its URL, as bytes or as a compiled module";
    throw new PromptError(`${isUrl ? source : "The argument"} is not WebAssembly: ${needed}`, { cause });
  }
}

export const createPrompts: CreatePrompts = createPromptsOn(slimEngine);
