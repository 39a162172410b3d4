// The type of front matter. Values are widened, so that an edit to a model's name breaks no comparison in the app.

import { typeKey } from "./literals.js";

export function metaType(value: unknown): string {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (Array.isArray(value)) {
    const items = [...new Set(value.map(metaType))];
    return items.length > 1 ? `(${items.join(" | ")})[]` : `${items[0] ?? "never"}[]`;
  }
  const members = Object.entries(value).map(([key, item]) => `${typeKey(key)}: ${metaType(item)}`);
  return members.length === 0 ? "{}" : `{ ${members.join("; ")} }`;
}
