import { createPrompts } from "../index.js";

/** `Tasks::Summarize` as `tasks/summarize`. The renderer owns that rule, and passes its result to `defaultSystem`. */
export function underscored(promptName: string): string {
  return createPrompts({}, { defaultSystem: ({ name }) => name }).renderSystem({ promptName });
}
