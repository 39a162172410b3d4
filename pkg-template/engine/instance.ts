// A wasm instance, and when to replace it.

import { PromptError } from "../errors.js";
import type * as Glue from "../generated/engine/promptree.js";
import type { Heap } from "./call.js";
import { host } from "./host.js";
import { OpenLibraries, type Address } from "./open-libraries.js";
import { Decoder, Encoder } from "./utf8.js";

export type Exports = Omit<typeof Glue, "default" | "initSync"> & {
  memory: WebAssembly.Memory;
  stackPointer: WebAssembly.Global;
};

/** wasm-bindgen's glue, which the build wraps in a function to allow several instances. */
export type Instantiate<E> = (
  module: WebAssembly.Module,
  host: object,
  decoder: unknown,
  encoder: unknown,
) => E;

/**
 * Wasm memory never shrinks. An instance is replaced after a call that grew it this much, or to
 * this size, which leaves a render half of the 1 GiB that an instance can have.
 */
const LARGEST_GROWTH = 32 << 20;
const LARGEST_SIZE = 512 << 20;
/** Past this size, an instance keeps fewer libraries open, and is dropped once it has none. */
const LARGE_SIZE = 32 << 20;

export class Instance<E extends Exports = Exports> implements Heap {
  broken = false;
  #size: number;
  // Growing the memory empties every view of it. `#settled` is renewed only between calls.
  #settled: Uint8Array;
  #bytes: Uint8Array = new Uint8Array();
  #words: Int32Array = new Int32Array();

  constructor(
    readonly wasm: E,
    /** Tells it from the other instances of its module. */
    readonly serial: number,
    readonly libraries: OpenLibraries,
  ) {
    this.#settled = new Uint8Array(wasm.memory.buffer);
    this.#size = this.#settled.length;
  }

  bytes(): Uint8Array {
    return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.wasm.memory.buffer));
  }

  words(): Int32Array {
    return this.#words.length > 0 ? this.#words : (this.#words = new Int32Array(this.wasm.memory.buffer));
  }

  get isLarge(): boolean {
    return this.#size > LARGE_SIZE;
  }

  /** Whether the memory has grown too much to keep, since this was last asked. */
  isBloated(): boolean {
    if (this.#settled.length > 0) return false;
    const before = this.#size;
    this.#settled = new Uint8Array(this.wasm.memory.buffer);
    this.#size = this.#settled.length;
    return this.#size - before > LARGEST_GROWTH || this.#size > LARGEST_SIZE;
  }
}

/** One wasm module, compiled on first use, and its current instance. */
export class Engine<E extends Exports = Exports> {
  readonly #instantiate: Instantiate<E>;
  readonly #compile: () => WebAssembly.Module;
  #module: WebAssembly.Module | undefined;
  #instance: Instance<E> | undefined;
  #nextSerial = 0;

  constructor(instantiate: Instantiate<E>, compile: () => WebAssembly.Module) {
    this.#instantiate = instantiate;
    this.#compile = compile;
  }

  current(): Instance<E> {
    return this.#instance?.broken === false ? this.#instance : (this.#instance = this.#start());
  }

  #start(): Instance<E> {
    if (!("toWellFormed" in String.prototype)) {
      throw new PromptError("promptree needs Chrome 111, Firefox 119, Safari 16.4, Node 20 or later");
    }
    try {
      this.#module ??= this.#compile();
      const wasm = this.#instantiate(this.#module, host, Decoder, Encoder);
      const serial = this.#nextSerial++;
      return new Instance(wasm, serial, new OpenLibraries((address) => this.#close(serial, address)));
    } catch (cause) {
      throw cannotStart(cause);
    }
  }

  /** Frees a library, unless its whole instance has been retired. */
  #close(serial: number, { id, sharedStrings }: Address): void {
    const instance = this.#instance;
    if (instance?.serial !== serial || instance.broken) return;
    if (instance.isLarge && instance.libraries.isEmpty) return this.retire(instance);
    try {
      const released = instance.wasm.close(id);
      if (sharedStrings !== undefined) for (const number of released) sharedStrings[number] = "";
    } catch {
      // This runs in a finalizer, where an exception would end the process.
      this.retire(instance);
    }
  }

  /** Calls that are under way on `instance` finish on it, unless it is broken. */
  retire(instance: Instance<E>): void {
    if (this.#instance === instance) this.#instance = undefined;
  }
}

export function cannotStart(cause: unknown): PromptError {
  if (cause instanceof PromptError) return cause;
  const advice = /Content.Security.Policy|CSP|unsafe-eval/i.test(String(cause))
    ? "\nAdd 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy."
    : "";
  return new PromptError(`promptree could not start its WebAssembly: ${String(cause)}${advice}`, { cause });
}
