// What a template may see of the caller's objects.

import { isPartOfDocument, shownByDocument } from "./mongoose.js";
import { isModel, shownByModel } from "./sequelize.js";

export type Fields = Record<PropertyKey, unknown>;

/** Classes whose methods are hidden, since they change their object or lead to `Function`. */
const SEALED_CLASSES = /^(Object|\w*Function|Array|TypedArray|(Weak)?Map|(Weak)?Set|Iterator)$/;
/** Classes whose content a template cannot read. */
const OPAQUE_CLASSES =
  /^((Shared)?ArrayBuffer|DataView|Blob|File|Response|Request|\w+Stream|Weak(Map|Set)|RegExp)$/;
const sealed = new WeakMap<object, boolean>();

// Each test here also holds for objects from another realm, such as Jest's sandbox or an iframe.

function isSealed(prototype: object): boolean {
  let answer = sealed.get(prototype);
  if (answer === undefined) {
    const own = (key: PropertyKey): unknown => Object.getOwnPropertyDescriptor(prototype, key)?.value;
    const maker = own("constructor");
    answer =
      typeof maker === "function"
        ? SEALED_CLASSES.test(maker.name) && Function.prototype.toString.call(maker).includes("[native code]")
        : /(Iterator|Generator)$/.test(String(own(Symbol.toStringTag)));
    sealed.set(prototype, answer);
  }
  return answer;
}

export function tagOf(object: object): string {
  return Object.prototype.toString.call(object).slice("[object ".length, -1);
}

export function isBoxedString(object: object): boolean {
  return "charCodeAt" in object && tagOf(object) === "String";
}

export function isMap(object: object): object is ReadonlyMap<unknown, unknown> {
  return (object as Fields)[Symbol.toStringTag] === "Map";
}

export function isDate(object: object): object is Date {
  return typeof (object as Fields).getTime === "function" && tagOf(object) === "Date";
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

export function isPlain(object: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(object);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The object in the prototype chain that has `key`. */
export function holderOf(object: object, key: string): object | null {
  let holder: object | null = object;
  while (holder !== null && !Object.hasOwn(holder, key)) holder = Object.getPrototypeOf(holder);
  return holder;
}

function hasGetter(object: object, key: string): boolean {
  return Object.getOwnPropertyDescriptor(holderOf(object, key) ?? {}, key)?.get !== undefined;
}

/** A field, getter or method, or a Map's entry. Never what the language's own prototypes hold. */
export function fieldOf(object: object, key: string): unknown {
  if (Object.hasOwn(object, key) && typeof object !== "function") return (object as Fields)[key];
  if (isMap(object) && (object.has(key) || !hasGetter(object, key))) return object.get(key);
  if (typeof object === "function") {
    return Object.prototype.propertyIsEnumerable.call(object, key)
      ? (object as unknown as Fields)[key]
      : undefined;
  }
  // With no holder, a Proxy may still answer.
  const holder = holderOf(object, key);
  return key === "constructor" || (holder !== null && isSealed(holder)) ? undefined : (object as Fields)[key];
}

export function entryOf(object: object, key: unknown): unknown {
  if (isMap(object)) return object.get(object.has(key) ? key : twinOf(key));
  const name = typeof key === "object" ? twinOf(key) : key;
  return ["string", "number", "bigint"].includes(typeof name) ? fieldOf(object, String(name)) : undefined;
}

/** A key's other form, which templates take for the same: `1` and `1n`, or a Date's ISO string. */
function twinOf(key: unknown): unknown {
  if (typeof key === "bigint") return Number.isSafeInteger(Number(key)) ? Number(key) : key;
  if (isObject(key) && isDate(key)) return key.toISOString();
  return Number.isSafeInteger(key) ? BigInt(key as number) : key;
}

function hasMethod<Name extends string>(object: object, name: Name): object is Record<Name, () => unknown> {
  return !isMap(object) && typeof fieldOf(object, name) === "function";
}

/** Calls a method that the object's own class has, if it does. */
export function callOwn(object: object, name: string): unknown {
  return hasMethod(object, name) ? (object[name]!() ?? null) : undefined;
}

/** What `toJSON` gives, with no more in it than the app's own `toJSON` methods show. */
function shownBy(object: { toJSON(): unknown }): unknown {
  if (isPartOfDocument(object)) return shownByDocument(object);
  return isModel(object) ? shownByModel(object) : object.toJSON();
}

export function jsonOf(object: object): unknown {
  if (hasMethod(object, "toJSON")) return shownBy(object) ?? null;
  if (!(object instanceof Error || tagOf(object) === "Error")) return undefined;
  const { name, message } = object as Error;
  return { name, message };
}

export function primitiveOf(object: object): unknown {
  try {
    return callOwn(object, "valueOf");
  } catch {
    return null;
  }
}

export function opaqueClassOf(object: object): string | undefined {
  const tag = tagOf(object);
  if (OPAQUE_CLASSES.test(tag)) return tag;
  if (tag === "Uint8Array" && "readUInt8" in object) return "Buffer";
  return typeof (object as Fields).pipe === "function" && "readable" in object ? "stream" : undefined;
}

export function classOf(object: object): (Fields & { name: unknown }) | undefined {
  return isPlain(object) ? undefined : Object.getPrototypeOf(object).constructor;
}
