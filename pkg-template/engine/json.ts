// `JSON.stringify` is many times faster than reading a value into the wasm, wherever the two agree.

import { isDate } from "./objects.js";

/**
 * Past these the wasm takes over, and holds the value to the render's limits. The weight is about
 * the text's length.
 */
const MOST_WEIGHT = 64_000_000;
const DEEPEST = 64;
const WEIGHT_OF_A_VALUE = 8;
const WEIGHT_OF_A_DATE = 64;

/**
 * What is left of `budget` after `value`: negative if it ran out, or for what is not plain data.
 */
function weigh(value: unknown, budget: number, depth: number, indent: number): number {
  budget -= WEIGHT_OF_A_VALUE + depth * indent;
  if (typeof value === "string") return budget - value.length;
  if (typeof value !== "object") {
    return typeof value === "number" || typeof value === "boolean" || value === undefined ? budget : -1;
  }
  if (value === null) return budget;
  if (depth > DEEPEST) return -1;
  if ("toJSON" in value) return isOrdinaryDate(value) ? budget - WEIGHT_OF_A_DATE : -1;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && budget >= 0; index++)
      budget = weigh(value[index], budget, depth + 1, indent);
    return budget;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype || Symbol.iterator in value) return -1;
  for (const key in value) {
    budget = weigh((value as Record<string, unknown>)[key], budget - key.length, depth + 1, indent);
    if (budget < 0) break;
  }
  return budget;
}

function isOrdinaryDate(value: { toJSON: unknown }): boolean {
  return value.toJSON === Date.prototype.toJSON && isDate(value) && !Number.isNaN(value.getTime());
}

export function plainJson(value: unknown, indent: number): string | undefined {
  if (weigh(value, MOST_WEIGHT, 0, indent) < 0) return undefined;
  const json = indent > 0 ? JSON.stringify(value, null, indent) : JSON.stringify(value);
  // Half a surrogate pair is escaped here, and U+FFFD in the wasm.
  return json.includes("\\ud") ? undefined : json;
}
