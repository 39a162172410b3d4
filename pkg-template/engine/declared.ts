// The copies that declarations make of inputs, so that the caller's own values never change.

import { call } from "./call.js";
import { fieldOf, isMap, isPlain, type Fields } from "./objects.js";

/** The fields of a prompt object that are no inputs, and that a strict schema would refuse. */
const PROMPT_KEYS: readonly unknown[] = ["promptName", "buildPrompt", "buildSystemPrompt"];

const originals = new WeakMap<object, object>();
const days = new WeakSet<Date>();

/** Binds a method to its object, whose private fields it may need. */
function bound(value: unknown, owner: object, key: PropertyKey): unknown {
  const isMethod = typeof value === "function" && key !== "constructor" && !Object.hasOwn(owner, key);
  return isMethod ? value.bind(owner) : value;
}

/** An object that differs from `object` only in `changes`. */
export function amended([object, changes]: [object, Fields]): object {
  if (isMap(object)) return new Map([...object, ...Object.entries(changes)]);
  const copy = Object.create(Object.getPrototypeOf(object), {
    ...Object.getOwnPropertyDescriptors(object),
    ...Object.getOwnPropertyDescriptors(changes),
  });
  if (isPlain(object) && !("toJSON" in object)) return copy;
  const view = new Proxy(copy, {
    get: (_, key) =>
      Object.hasOwn(changes, key) ? changes[key] : bound((object as Fields)[key], object, key),
  });
  originals.set(view, originalOf(object));
  return view;
}

/** The object that an amended one stands for. Only its own `toJSON` knows what it hides. */
export function originalOf(object: object): object {
  return originals.get(object) ?? object;
}

/**
 * One object with each field of the first layer that has it. Own fields are copied, since schema
 * libraries write to their clones of them. Getters and methods are read only when asked for.
 */
export function layered(layers: object[]): object {
  const [subject, inputs] = call.rows;
  if (layers.length === 1 && layers[0] === inputs && !isMap(layers[0]!)) return layers[0]!;
  const read = (key: PropertyKey): unknown => {
    if (typeof key !== "string") return undefined;
    for (const layer of layers) {
      const value = fieldOf(layer, key);
      if (value !== undefined) return isMap(layer) ? value : bound(value, layer, key);
    }
    return undefined;
  };
  const keys = layers.flatMap((layer) =>
    (isMap(layer) ? [...layer.keys()].map(String) : Object.keys(layer)).filter(
      (key) => layer !== subject || !PROMPT_KEYS.includes(key),
    ),
  );
  const inherited = new Proxy<Fields>(
    {},
    {
      has: (base, key) => key in base || read(key) !== undefined,
      get: (base, key) => (key in base ? base[key] : read(key)),
    },
  );
  return Object.setPrototypeOf(Object.fromEntries(keys.map((key) => [key, read(key)])), inherited);
}

export function newDate([milliseconds, isWholeDay]: [number, boolean]): Date {
  const date = new Date(milliseconds);
  if (isWholeDay) days.add(date);
  return date;
}

export function isDay(date: Date): boolean {
  return days.has(date);
}
