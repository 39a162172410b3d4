// What the wasm imports. src/bridge/host.rs declares these functions, and src/host/mod.rs says what each must do.

import { base64Of } from "../base64.js";
import type { CacheMark, HistoryMessage, MediaPart, Message, Part } from "../messages.js";
import { plainJson } from "./json.js";
import * as objects from "./objects.js";
import { call, rootOf, type Listing } from "./call.js";
import { lastCharacter } from "./characters.js";
import * as declared from "./declared.js";
import * as schemas from "./schemas.js";
import * as strings from "./strings.js";
import { ENDLESS, THROWN, UNWRITTEN, describe } from "./values.js";
import { verdictOf } from "./verdict.js";
import { zoneOffset } from "./zones.js";

/** An iterable with more items than this is taken to be endless. */
const MOST_ITEMS = 5_000_000;
/** An object with more keys is listed once in a call, or asking for its size in a loop would take quadratic time. */
const FEW_KEYS = 32;
const ROLES = ["system", "user", "assistant"] as const;
/** No mark, and then each `Lifetime` of src/syntax/message_tags.rs. */
const CACHE_MARKS: readonly CacheMark[] = [{}, { cache: true }, { cache: true, cacheTtl: "1h" }];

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

/** The items, or what reading them threw, which must not look like their end to a render that is done again. */
function listingOf(iterable: Iterable<unknown>): Listing {
  const items = [];
  try {
    for (const item of iterable) if (items.push(item) > MOST_ITEMS) return ENDLESS;
  } catch (thrown) {
    return { thrown };
  }
  return items;
}

function itemsOf(iterable: Iterable<unknown>): unknown[] | symbol {
  let listing = (call.listed ??= new Map<unknown, Listing>()).get(iterable);
  if (listing === undefined) call.listed.set(iterable, (listing = listingOf(iterable)));
  if (typeof listing === "symbol" || Array.isArray(listing)) return listing;
  throw listing.thrown;
}

function keysOf(object: object): unknown[] {
  const known = call.listed?.get(object);
  if (Array.isArray(known)) return known;
  const keys = objects.isMap(object) ? [...object.keys()] : Object.keys(object);
  if (keys.length > FEW_KEYS) (call.listed ??= new Map()).set(object, keys);
  return keys;
}

function messageOf(thrown: unknown): unknown {
  const { name, message } = Object(thrown) as Partial<Error>;
  if (typeof message === "string") return typeof name === "string" ? `${name}: ${message}` : message;
  return typeof thrown === "string" ? thrown : undefined;
}

function identityOf(object: object): number {
  const identities = (call.identities ??= new Map());
  if (!identities.has(object)) identities.set(object, identities.size);
  return identities.get(object)!;
}

function encodedBytes(object: object): string | undefined {
  if (ArrayBuffer.isView(object))
    return base64Of(new Uint8Array(object.buffer, object.byteOffset, object.byteLength));
  // Unlike `instanceof`, the tag also holds for a buffer from another realm.
  const isBuffer = Object.prototype.toString.call(object).endsWith("ArrayBuffer]");
  return isBuffer ? base64Of(new Uint8Array(object as ArrayBuffer)) : undefined;
}

function jsonOf(object: object): unknown {
  if (schemas.isSchema(object)) return schemas.jsonSchemaOf(object, "input") ?? UNWRITTEN;
  return objects.jsonOf(declared.originalOf(object));
}

/** In the order of `HostQuery` in src/host/value.rs. */
const QUERIES: readonly ((value: never) => unknown)[] = [
  keysOf,
  itemsOf,
  (object: object) => keysOf(object).length > 0,
  (object: object) => (schemas.isSchema(object) ? undefined : objects.callOwn(object, "toString")),
  jsonOf,
  messageOf,
  objects.promptNameOf,
  objects.inheritsPromptName,
  (object: object) => objects.classOf(object)?.name || undefined,
  (subject: unknown) => objects.mergedInputs(subject, call.rows[1]),
  strings.byteLength,
  zoneOffset,
  encodedBytes,
  identityOf,
  objects.primitiveOf,
  (object: object) => objects.callOwn(object, "toNumber"),
  objects.opaqueClassOf,
  (object: object) => (objects.isMap(object) ? object.size : undefined),
  (value: unknown) => schemas.jsonSchemaOf(value, "input", schemas.WITH_DATES),
  (value: unknown) => schemas.jsonSchemaOf(value, "output", schemas.WITH_DATES),
  schemas.canValidate,
  verdictOf,
  declared.layered,
  declared.amended,
  (iterable: Partial<Iterator<unknown>>) => typeof iterable.next === "function",
  declared.newDate,
  declared.isDay,
  (date: Date) => date.getTime(),
  lastCharacter,
];

function addPart(part: Part, cache: number): void {
  (call.messages!.at(-1) as Message).content.push(Object.assign(part, CACHE_MARKS[cache]));
}

export const host = {
  source: (root: number, path: string): string => rootOf(call.contents, root)!.get(path)!,
  compose: (text: string): string => text.normalize("NFC"),
  keep: (number: number, pointer: number, length: number): void =>
    void (call.kept.strings[number] = strings.decode(pointer, length)),
  recallSubject: (): number => call.kept.names.get(call.rows[0]) ?? -1,
  rememberSubject: (number: number): void => void call.kept.names.set(call.rows[0], number),

  field(of: number, name: number, into: number): number {
    const { rows, kept } = call;
    const object = rows[of] as object;
    try {
      return answer(describe(rows, into, objects.fieldOf(object, kept.strings[name]!), object));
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

  ask(of: number, query: number, into: number): number {
    const { rows } = call;
    try {
      return answer(describe(rows, into, QUERIES[query]!(rows[of] as never)));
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

  equals: strings.equals,
  find: strings.find,
  countCharacters: strings.countCharacters,
  skipCharacters: strings.skipCharacters,
  same: (left: number, right: number): boolean => call.rows[left] === call.rows[right],
  number: (row: number): unknown => call.rows[row],
  load: (row: number): unknown => call.rows[row],
  bigInt: BigInt,
  codeUnit: (id: number, index: number): number => strings.stringOf(id).charCodeAt(index),
  encode: strings.encode,

  store(value: unknown, into: number): void {
    call.rows[into] = value;
  },

  storeText(pointer: number, length: number, into: number): void {
    call.rows[into] = strings.decode(pointer, length);
  },

  join(pointer: number, count: number, into: number): void {
    call.rows[into] = strings.joined(pointer, count);
  },

  report(name: string, hash: string): void {
    call.report = { name, hash, variants: [] };
  },

  reportVariant(variant: string): void {
    call.report!.variants.push(variant);
  },

  reportTokens(tokens: number): void {
    Object.assign(call.report!, { tokens: tokens >>> 0, dropped: [] });
  },

  reportDropped(file: string, line: number, tokens: number): void {
    call.report!.dropped!.push({ file, line, tokens: tokens >>> 0 });
  },

  addMessage(role: number): void {
    call.messages!.push({ role: ROLES[role]!, content: [] });
  },

  addText(pointer: number, count: number, cache: number): void {
    addPart({ type: "text", text: strings.joined(pointer, count) }, cache);
  },

  addMedia(source: number, isBytes: number, mediaType: number, cache: number): void {
    const part: MediaPart = { type: "media", url: call.rows[source] as string };
    if (mediaType >= 0) part.mediaType = call.rows[mediaType] as string;
    // A comma would end the type early, and turn the rest of it into data.
    if (isBytes) part.url = `data:${part.mediaType!.replaceAll(",", "%2C")};base64,${part.url}`;
    addPart(part, cache);
  },

  addTurn(role: number, raw: number, cache: number): void {
    const turn: HistoryMessage = { role: call.rows[role] as string, raw: call.rows[raw] };
    call.messages!.push(Object.assign(turn, CACHE_MARKS[cache]));
  },
};
