// The answer to each `HostQuery` of src/host/value.rs, which says what they mean.

import { base64Of } from "../base64.js";
import { call, type Listing } from "./call.js";
import { lastCharacter } from "./characters.js";
import * as declared from "./declared.js";
import * as objects from "./objects.js";
import * as schemas from "./schemas.js";
import { byteLength } from "./strings.js";
import { inheritsPromptName, mergedInputs, promptNameOf } from "./subject.js";
import { ENDLESS, UNWRITTEN } from "./values.js";
import { verdictOf } from "./verdict.js";
import { zoneOffset } from "./zones.js";

/** An iterable with more items than this is taken to be endless. */
const MOST_ITEMS = 5_000_000;
/** Larger objects are listed once in a call, or asking their size in a loop would be quadratic. */
const FEW_KEYS = 32;

/** The items, or what reading them threw, so that a retried render fails in the same way. */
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
  const isBuffer = objects.tagOf(object).endsWith("ArrayBuffer");
  return isBuffer ? base64Of(new Uint8Array(object as ArrayBuffer)) : undefined;
}

function jsonOf(object: object): unknown {
  if (schemas.isSchema(object)) return schemas.jsonSchemaOf(object, "input") ?? UNWRITTEN;
  return objects.jsonOf(declared.originalOf(object));
}

/** In the order of `HostQuery`. */
export const QUERIES: readonly ((value: never) => unknown)[] = [
  keysOf,
  itemsOf,
  (object: object) => keysOf(object).length > 0,
  (object: object) => (schemas.isSchema(object) ? undefined : objects.callOwn(object, "toString")),
  jsonOf,
  messageOf,
  promptNameOf,
  inheritsPromptName,
  (object: object) => objects.classOf(object)?.name || undefined,
  (subject: unknown) => mergedInputs(subject, call.rows[1]),
  byteLength,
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
