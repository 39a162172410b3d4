// The type of front matter. Values are widened, so that an edit to a model's name breaks no comparison in the app.

import { typeKey } from "./literals.js";

function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A key that only some of them have is optional. */
function mappingType(mappings: readonly Record<string, unknown>[]): string {
  const members = [...new Set(mappings.flatMap(Object.keys))].map((key) => {
    const values = mappings.filter((it) => Object.hasOwn(it, key)).map((it) => it[key]);
    return `${typeKey(key)}${values.length < mappings.length ? "?" : ""}: ${metaType(values)}`;
  });
  return members.length === 0 ? "{}" : `{ ${members.join("; ")} }`;
}

function listType(items: readonly unknown[]): string {
  const types = [...new Set(items.map((item) => metaType([item])))];
  return types.length > 1 ? `(${types.join(" | ")})[]` : `${types[0] ?? "never"}[]`;
}

/** The type that fits each of these values, which are what a setting is under each variant. */
export function metaType(values: readonly unknown[]): string {
  const typeOf = (value: unknown): string => {
    if (Array.isArray(value)) return listType(value);
    return value === null ? "null" : typeof value;
  };
  const mappings = values.filter(isMapping);
  const others = new Set(values.filter((value) => !isMapping(value)).map(typeOf));
  return [...(mappings.length > 0 ? [mappingType(mappings)] : []), ...others].join(" | ");
}
