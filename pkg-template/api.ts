// What `promptree` exports in every runtime, apart from `createPrompts`.

export * from "./errors.js";
export type * from "./messages.js";
export { defineConfig } from "./types.js";
export type { AnySignatures, DefaultSystem, Filter, Options, Prompts, Signatures, Tree } from "./types.js";
