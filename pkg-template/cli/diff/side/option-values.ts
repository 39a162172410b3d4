// A config's values as text that two processes can compare.

import { isSchema, jsonSchemaOf } from "../../../engine/schemas.js";
import type { Options } from "../../../types.js";
import { codeOf } from "../layout.js";
import { pathOf } from "../words.js";

export interface OptionValue {
  text: string;
  /** A table has parts, of which a render may show only some. Code may do more than its text says. */
  kind: "scalar" | "table" | "code";
}

function partsOf(value: object): unknown[] {
  return value instanceof Map || value instanceof Set ? [...value] : Object.entries(value).flat();
}

function jsonSchemasOf(schema: object): unknown[] {
  return (["input", "output"] as const).map((side) => {
    try {
      return jsonSchemaOf(schema, side);
    } catch {
      // A library may refuse to describe a transform.
      return null;
    }
  });
}

/** A config's value as JSON can hold it. The two sides share no function or class, so those go by their source. */
function comparable(value: unknown, seen = new Map<object, number>()): unknown {
  // A library adds fields to a schema as it is used, and those are no change.
  if (Object(value) === value && isSchema(value as object))
    return JSON.stringify(jsonSchemasOf(value as object));
  if (typeof value === "function") return [typeof value, codeOf(String(value))];
  if (typeof value !== "object" || value === null) return [typeof value, String(value)];
  if (seen.has(value)) return seen.get(value);
  seen.set(value, seen.size);
  const json = (value as { toJSON?: () => unknown }).toJSON?.();
  return [value.constructor, json, ...partsOf(value)].map((part) => comparable(part, seen));
}

/** Whether the value may do more than `comparable` can see, as a function or an `Intl.NumberFormat` may. */
function holdsCode(value: unknown, seen = new Set<object>()): boolean {
  if (typeof value !== "object" || value === null || seen.has(value)) return typeof value === "function";
  seen.add(value);
  const isData = [undefined, Object, Array, Date, Map, Set].some((kind) => value.constructor === kind);
  return !isData || partsOf(value).some((part) => holdsCode(part, seen));
}

function kindOf(value: unknown): OptionValue["kind"] {
  if (holdsCode(value)) return "code";
  return typeof value === "object" && value !== null ? "table" : "scalar";
}

/** @param key As in `filters.shout` or `countTokens`. */
export function optionValue(options: Options, key: string): OptionValue | undefined {
  const value = pathOf(key).reduce<unknown>((table, name) => Reflect.get(Object(table), name), options);
  return value === undefined ? undefined : { text: JSON.stringify(comparable(value)), kind: kindOf(value) };
}
