// A wasm instance, and when to replace it.

import { PromptError } from "../errors.js";
import type * as Glue from "../generated/engine/promptree.js";
import { host, type Heap } from "./host.js";
import { Decoder, Encoder } from "./utf8.js";

export type Exports = Omit<typeof Glue, "default" | "initSync"> & {
  memory: WebAssembly.Memory;
  stackPointer: WebAssembly.Global;
};

/** wasm-bindgen's glue, which the build wraps in a function so that there can be more than one instance. */
export type Instantiate<E> = (
  module: WebAssembly.Module,
  host: object,
  decoder: unknown,
  encoder: unknown,
) => E;

/** Finalizers cannot keep up with a loop, so an instance holds this many trees and then forgets the oldest. */
const SEATS = 256;
/** Wasm memory never shrinks. An instance is replaced after a call that grew it this much, or to this size. */
const LARGEST_GROWTH = 32 << 20;
const LARGEST_SIZE = 256 << 20;

export class Instance<E extends Exports = Exports> implements Heap {
  broken = false;
  readonly #firstTicket: number;
  nextTicket: number;
  #size: number;
  // Growing the memory empties every view of it. `#settled` is renewed only between calls.
  #settled: Uint8Array;
  #bytes: Uint8Array = new Uint8Array();
  #words: Int32Array = new Int32Array();

  constructor(
    readonly wasm: E,
    firstTicket: number,
  ) {
    this.#firstTicket = this.nextTicket = firstTicket;
    this.#settled = new Uint8Array(wasm.memory.buffer);
    this.#size = this.#settled.length;
  }

  bytes(): Uint8Array {
    return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.wasm.memory.buffer));
  }

  words(): Int32Array {
    return this.#words.length > 0 ? this.#words : (this.#words = new Int32Array(this.wasm.memory.buffer));
  }

  takeTicket(): number {
    return this.nextTicket++;
  }

  honours(ticket: number): boolean {
    return ticket >= this.#firstTicket && this.nextTicket - ticket <= SEATS;
  }

  static seatOf(ticket: number): number {
    return ticket % SEATS;
  }

  /** Whether the calls since the last time have left it too large to keep. */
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
  /** Tickets go on from one instance to the next, so that none is honoured by another. */
  #nextTicket = 0;

  constructor(instantiate: Instantiate<E>, compile: () => WebAssembly.Module) {
    this.#instantiate = instantiate;
    this.#compile = compile;
  }

  current(): Instance<E> {
    return (this.#instance ??= this.#start());
  }

  #start(): Instance<E> {
    try {
      this.#module ??= this.#compile();
      return new Instance(this.#instantiate(this.#module, host, Decoder, Encoder), this.#nextTicket);
    } catch (cause) {
      throw cannotStart(cause);
    }
  }

  /** Calls that are under way on `instance` finish on it, unless it is broken. */
  retire(instance: Instance<E>): void {
    if (this.#instance !== instance) return;
    this.#nextTicket = instance.nextTicket;
    this.#instance = undefined;
  }
}

export function cannotStart(cause: unknown): PromptError {
  if (cause instanceof PromptError) return cause;
  const advice = /Content.Security.Policy|CSP|unsafe-eval/i.test(String(cause))
    ? "\nAdd 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy."
    : "";
  return new PromptError(`promptree could not start its WebAssembly: ${String(cause)}${advice}`, { cause });
}
