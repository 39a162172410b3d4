// What `promptree` exports in every runtime, apart from `createPrompts`.

export type { CallOptions, InputsFor, MetaFor } from "./call-types.js";
export * from "./errors.js";
export type * as Input from "./input-types.js";
export type * from "./messages.js";
export { defineConfig } from "./types.js";
export type {
  AnySignatures,
  DefaultSystem,
  Filter,
  KnownName,
  Options,
  OverrideOptions,
  Prompts,
  Schema,
  Signatures,
  Tree,
} from "./types.js";
