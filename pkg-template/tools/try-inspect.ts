import { PromptError } from "../errors.js";
import type { Prompts } from "../types.js";
import { inspectChoice, type ChoiceInspection } from "./choices.js";

/** For callers that leave a broken or unknown name to `check`. */
export function tryInspect(
  prompts: Prompts,
  name: string,
  variants: string[] = [],
): ChoiceInspection | undefined {
  try {
    return inspectChoice(prompts, name, { variants });
  } catch (error) {
    if (error instanceof PromptError) return undefined;
    throw error;
  }
}
