// `promptree/node`: prompts from folders on disk, in Node, Deno and Bun.

export { loadPrompts, type LoadedPrompts, type LoadOptions } from "./load.js";
export { openProject, type OpenOptions } from "./open.js";
export type { WatchHandlers } from "./reload.js";
export type { Folders } from "./roots.js";
export { readTree, readTrees } from "./tree.js";
