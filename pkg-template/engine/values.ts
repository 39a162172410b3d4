// Describing a value to the wasm in one integer: a tag in the low four bits, and a payload above.
// `described` in src/bridge/host.rs reads it.

import { isBoxedString, isDate, isMap, isPlain } from "./objects.js";

const MISSING = 0;
const NULL = 1;
const BOOLEAN = 2;
const SMALL_INTEGER = 3;
const NUMBER = 4;
const BIG_INT = 5;
const TEXT = 6;
const DATE = 7;
const ARRAY = 8;
const ITERABLE = 9;
const MAPPING = 10;
const INSTANCE = 11;
const FUNCTION = 12;
export const THROWN = 13;
const PROMISE = 14;
const UNUSABLE = 14 | (1 << 4);
const TOO_LONG = 14 | (2 << 4);
const NO_JSON_SCHEMA = 14 | (3 << 4);

const LARGEST_PAYLOAD = 2 ** 28 - 1;

/** Stands for an iterable that would not end. */
export const ENDLESS = Symbol("endless");

/** Stands for the JSON Schema of a schema that offers none. */
export const UNWRITTEN = Symbol("unwritten");

function sized(tag: number, length: number): number {
  return length > LARGEST_PAYLOAD ? TOO_LONG : tag | (length << 4);
}

/** Puts `value` in `rows[into]` and describes it. `owner` is its `this`, if it is a method. */
export function describe(rows: unknown[], into: number, value: unknown, owner?: unknown): number {
  rows[into] = value;
  if (typeof value === "string") return sized(TEXT, value.length);
  if (typeof value === "object") return value === null ? NULL : describeObject(rows, into, value);
  if (typeof value === "number") return (value << 5) >> 5 === value ? SMALL_INTEGER | (value << 4) : NUMBER;
  if (typeof value === "boolean") return value ? BOOLEAN | (1 << 4) : BOOLEAN;
  if (value === undefined) return MISSING;
  if (typeof value === "function") {
    rows[into + 1] = owner;
    return FUNCTION;
  }
  if (typeof value === "bigint") return sized(BIG_INT, (rows[into] = String(value)).length);
  if (value === UNWRITTEN) return NO_JSON_SCHEMA;
  return value === ENDLESS ? TOO_LONG : UNUSABLE;
}

/** Describes an argument that is in its row already. Even looking at a Proxy can throw. */
export function describeArgument(rows: unknown[], row: number): number {
  try {
    return describe(rows, row, rows[row]);
  } catch (thrown) {
    rows[row] = thrown;
    return THROWN;
  }
}

function describeObject(rows: unknown[], into: number, object: object): number {
  if (Array.isArray(object)) return sized(ARRAY, object.length);
  const iterable = Symbol.iterator in object;
  if (isPlain(object)) return iterable ? ITERABLE : MAPPING;
  if (iterable && isBoxedString(object)) return describe(rows, into, String(object));
  if (iterable) return isMap(object) ? MAPPING : ITERABLE;
  if (typeof (object as Partial<PromiseLike<unknown>>).then === "function") {
    // The render fails on a Promise, and an unhandled rejection would then end the process.
    if (object instanceof Promise) object.catch(() => {});
    return PROMISE;
  }
  if (Symbol.asyncIterator in object && "next" in object) return UNUSABLE;
  if (!isDate(object)) return INSTANCE;
  if (Number.isNaN(object.getTime())) return UNUSABLE;
  const iso = (rows[into] = object.toISOString());
  rows[into + 1] = object;
  return sized(DATE, iso.length);
}
