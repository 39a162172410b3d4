import { PromptError } from "../errors.js";
import type { Prompts } from "../types.js";
import { inspect } from "./index.js";
import type { Inspection } from "./types.js";

/** For callers that leave a broken or unknown name to `check`. */
export function tryInspect(prompts: Prompts, name: string): Inspection | undefined {
  try {
    return inspect(prompts, name);
  } catch (error) {
    if (error instanceof PromptError) return undefined;
    throw error;
  }
}
