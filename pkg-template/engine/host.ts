// What the wasm imports. src/bridge/host.rs declares these functions, and src/host.rs says what each must do.

import type { HistoryMessage, MediaPart, Message, Part } from "../messages.js";
import { plainJson } from "./json.js";
import * as objects from "./objects.js";
import { Decoder, Encoder } from "./utf8.js";
import { ENDLESS, THROWN, describe } from "./values.js";

/** One version of a tree. It lives on this side, so that a wasm instance can be replaced at any time. */
export interface Contents {
  readonly roots: readonly ReadonlyMap<string, string>[];
  readonly options: unknown;
}

/** What the host needs of a wasm instance. */
export interface Heap {
  /** Whether it has trapped, so that no more of its code may run. */
  readonly broken: boolean;
  bytes(): Uint8Array;
  words(): Int32Array;
}

/** One call into the wasm. */
export interface Call {
  readonly heap: Heap;
  readonly contents: Contents;
  /** Template text and field names, which last as long as the contents do in this instance. */
  readonly kept: string[];
  /** The values that the wasm has asked for. The first three are the subject, the inputs and the options. */
  readonly rows: unknown[];
  /** The iterables that have been read, since an iterator can be read only once, and the keys of large objects. */
  listed: Map<unknown, unknown[]> | undefined;
  messages: (Message | HistoryMessage)[] | undefined;
}

/** An iterable with more items than this is taken to be endless. */
const MOST_ITEMS = 5_000_000;
/** An object with more keys is listed once in a call, or asking for its size in a loop would take quadratic time. */
const FEW_KEYS = 32;
/** Below this length, a loop is quicker than a call to the encoder or the decoder. */
const SHORT_TO_ENCODE = 48;
const SHORT_TO_DECODE = 12;
/** The size of a `Piece`, whose first three words are the string, the start and the end. */
const WORDS_PER_PIECE = 5;
/** A string that is joined from more pieces than this outlives several garbage collections. */
const PIECES_AT_ONCE = 2048;
const ROLES = ["system", "user", "assistant"] as const;

const encoder = new Encoder();
const decoder = new Decoder("utf-8", { ignoreBOM: true });

/** The innermost call. The wasm runs only while there is one. */
let call!: Call;

/** Makes `next` the current call, and returns the one to restore after it. */
export function switchTo(next: Call | undefined): Call | undefined {
  const outer = call;
  call = next as Call;
  return outer;
}

/**
 * Every import that runs the caller's code ends here. That code may have rendered, and trapped the instance; then
 * its frames further up must not go on. No other exception may cross them, since each would leak wasm stack.
 */
function answer(description: number): number {
  if (call.heap.broken) throw new Error("a nested render ended the renderer");
  return description;
}

function threw(thrown: unknown, into: number): number {
  call.rows[into] = thrown;
  return answer(THROWN);
}

function itemsOf(iterable: Iterable<unknown>): unknown[] | typeof ENDLESS {
  let items = (call.listed ??= new Map()).get(iterable);
  if (items === undefined) {
    items = [];
    for (const item of iterable) if (items.push(item) > MOST_ITEMS) return ENDLESS;
    call.listed.set(iterable, items);
  }
  return items;
}

function keysOf(object: object): unknown[] {
  const known = call.listed?.get(object);
  if (known !== undefined) return known;
  const keys = objects.isMap(object) ? [...object.keys()] : Object.keys(object);
  if (keys.length > FEW_KEYS) (call.listed ??= new Map()).set(object, keys);
  return keys;
}

function messageOf(thrown: unknown): unknown {
  const { name, message } = Object(thrown) as Partial<Error>;
  if (typeof message === "string") return typeof name === "string" ? `${name}: ${message}` : message;
  return typeof thrown === "string" ? thrown : undefined;
}

function byteLength(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) bytes += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return bytes;
}

/** In the order of `Question` in src/host.rs. */
const QUESTIONS: readonly ((value: never) => unknown)[] = [
  keysOf,
  itemsOf,
  (object: object) => keysOf(object).length > 0,
  (object: object) => objects.callOwn(object, "toString"),
  (object: object) => objects.callOwn(object, "toJSON"),
  messageOf,
  objects.promptNameOf,
  objects.inheritsPromptName,
  (object: object) => objects.classOf(object)?.name || undefined,
  (subject: unknown) => objects.mergedInputs(subject, call.rows[1]),
  byteLength,
];

function decode(pointer: number, length: number): string {
  const bytes = call.heap.bytes();
  if (length <= SHORT_TO_DECODE) {
    let text = "";
    for (let at = pointer; at < pointer + length && bytes[at]! < 0x80; at++)
      text += String.fromCharCode(bytes[at]!);
    if (text.length === length) return text;
  }
  return decoder.decode(bytes.subarray(pointer, pointer + length));
}

function stored(reference: number): string {
  return reference < 0 ? call.kept[~reference]! : (call.rows[reference] as string);
}

function joinedDirectly(first: number, count: number): string {
  const { heap, kept, rows } = call;
  const words = heap.words();
  let text = "";
  for (let at = first, end = first + count * WORDS_PER_PIECE; at < end; at += WORDS_PER_PIECE) {
    const reference = words[at]!;
    const start = words[at + 1]!;
    const length = words[at + 2]! - start;
    const whole = reference < 0 ? kept[~reference]! : (rows[reference] as string);
    const piece = length === whole.length ? whole : whole.slice(start, start + length);
    text += reference < 0 ? piece : piece.toWellFormed();
  }
  return text;
}

function joined(pointer: number, count: number): string {
  if (count <= PIECES_AT_ONCE) return joinedDirectly(pointer >> 2, count);
  let text = "";
  for (let done = 0; done < count; done += PIECES_AT_ONCE) {
    const batch = joinedDirectly(
      (pointer >> 2) + done * WORDS_PER_PIECE,
      Math.min(PIECES_AT_ONCE, count - done),
    );
    // Reading a character flattens the batch, so that its many small nodes die young.
    batch.charCodeAt(0);
    text += batch;
  }
  return text;
}

function addPart(part: Part, cache: number): void {
  if (cache) part.cache = true;
  (call.messages!.at(-1) as Message).content.push(part);
}

export const host = {
  source: (root: number, path: string): string => call.contents.roots[root]!.get(path)!,
  compose: (text: string): string => text.normalize("NFC"),
  keep: (pointer: number, length: number): number => call.kept.push(decode(pointer, length)) - 1,

  field(of: number, name: number, into: number): number {
    const { rows, kept } = call;
    const object = rows[of] as object;
    try {
      return answer(describe(rows, into, objects.fieldOf(object, kept[name]!), object));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  entry(of: number, key: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, objects.entryOf(rows[of] as object, rows[key]), rows[of]));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  item(array: number, index: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, (rows[array] as unknown[])[index]));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  ask(of: number, question: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, QUESTIONS[question]!(rows[of] as never)));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  call(callee: number, parameters: number, into: number): number {
    const { rows } = call;
    try {
      const result = Reflect.apply(
        rows[callee] as () => unknown,
        rows[callee + 1],
        rows[parameters] as unknown[],
      );
      return answer(describe(rows, into, result));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  json(of: number, indent: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, plainJson(rows[of], indent)));
    } catch (thrown) {
      return threw(thrown, into);
    }
  },

  equals: (text: number, other: number): boolean => call.rows[text] === call.kept[other],
  same: (left: number, right: number): boolean => call.rows[left] === call.rows[right],
  number: (row: number): unknown => call.rows[row],
  load: (row: number): unknown => call.rows[row],
  bigInt: BigInt,
  codeUnit: (reference: number, index: number): number => stored(reference).charCodeAt(index),

  encode(row: number, pointer: number, capacity: number): number {
    const text = call.rows[row] as string;
    const bytes = call.heap.bytes();
    if (text.length <= SHORT_TO_ENCODE) {
      let index = 0;
      for (let unit; index < text.length && (unit = text.charCodeAt(index)) < 0x80; index++)
        bytes[pointer + index] = unit;
      if (index === text.length) return index;
    }
    return encoder.encodeInto(text, bytes.subarray(pointer, pointer + capacity)).written;
  },

  store(value: unknown, into: number): void {
    call.rows[into] = value;
  },

  storeText(pointer: number, length: number, into: number): void {
    call.rows[into] = decode(pointer, length);
  },

  join(pointer: number, count: number, into: number): void {
    call.rows[into] = joined(pointer, count);
  },

  addMessage(role: number): void {
    call.messages!.push({ role: ROLES[role]!, content: [] });
  },

  addText(pointer: number, count: number, cache: number): void {
    addPart({ type: "text", text: joined(pointer, count) }, cache);
  },

  addMedia(url: number, mediaType: number, cache: number): void {
    const part: MediaPart = { type: "media", url: stored(url) };
    if (mediaType >= 0) part.mediaType = stored(mediaType);
    addPart(part, cache);
  },

  addTurn(role: number, raw: number, cache: number): void {
    const turn: HistoryMessage = { role: stored(role), raw: call.rows[raw] };
    if (cache) turn.cache = true;
    call.messages!.push(turn);
  },
};
