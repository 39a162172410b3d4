import { createPrompts } from "../index.js";

/** How the renderer spells `Tasks::Summarize` as a path. It tells `defaultSystem` that. */
export function underscored(promptName: string): string {
  return createPrompts({}, { defaultSystem: ({ name }) => name }).renderSystem({ promptName });
}
