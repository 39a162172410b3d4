// `promptree/node`: prompts from folders on disk, in Node, Deno and Bun.

export { loadPrompts } from "./load.js";
export type { Folders } from "./roots.js";
export { readTree, readTrees } from "./tree.js";
