// The call into the wasm that is under way.

import type { HistoryMessage, Message, RenderReport } from "../messages.js";

/** One version of a tree. It lives here, so that a wasm instance can be replaced at any time. */
export interface Contents {
  readonly roots: readonly ReadonlyMap<string, string>[];
  readonly options: unknown;
  /** The layers that `with` has put over the roots, oldest first, and what is under them. */
  readonly overrides?: { readonly layers: readonly ReadonlyMap<string, string>[]; readonly base: Contents };
}

/** The files of a root. Those of overrides count down from -1. */
export function rootOf(
  { roots, overrides }: Contents,
  root: number,
): ReadonlyMap<string, string> | undefined {
  return root < 0 ? overrides?.layers[-1 - root] : roots[root];
}

/** The items of an iterable, or `ENDLESS`, or what reading it threw. */
export type Listing = unknown[] | symbol | { thrown: unknown };

/** What the host needs of a wasm instance. */
export interface Heap {
  /** Whether it has trapped, so that no more of its code may run. */
  readonly broken: boolean;
  bytes(): Uint8Array;
  words(): Int32Array;
}

/** What has been found out about a long string, so that it is searched once in a call. */
export interface LongString {
  wellFormed?: string;
  /** Where each of its surrogate pairs starts. */
  pairs?: number[];
}

/** The strings that the wasm refers to by number, for as long as the contents are open in it. */
export interface KeptStrings {
  /** Template text and field names. */
  readonly strings: string[];
  /** The number of each name that has been rendered. */
  readonly names: Map<unknown, number>;
}

/** One call into the wasm. */
export interface Call {
  readonly heap: Heap;
  readonly contents: Contents;
  readonly kept: KeptStrings;
  /**
   * The values that the wasm has asked for. The first four are the subject, the inputs, the options
   * and those of the call.
   */
  readonly rows: unknown[];
  /** The items of iterables, which may be readable only once, and the keys of large objects. */
  listed: Map<unknown, Listing> | undefined;
  identities: Map<object, number> | undefined;
  /** What the `toJSON` of each Mongoose document gave, once one of its parts was printed. */
  documents: Map<object, unknown> | undefined;
  longStrings: Map<string, LongString> | undefined;
  /** Each schema's outputs. A template may pass one to a prompt that names the same schema. */
  schemaOutputs: Map<object, Set<unknown>> | undefined;
  messages: (Message | HistoryMessage)[] | undefined;
  report: RenderReport | undefined;
}

/** The innermost call. The wasm runs only while there is one. */
export let call!: Call;

/** Makes `next` the current call, and returns the one to restore after it. */
export function switchTo(next: Call | undefined): Call | undefined {
  const outer = call;
  call = next as Call;
  return outer;
}
