// From the JSON that the page edits to the inputs of a render.

import { isJsonObject } from "../../pkg-template/project/json-values.js";
import { sampleInputs, sampleOf } from "../../pkg-template/tools/samples.js";
import type { Shape } from "../../pkg-template/tools/types.js";
import { formatted, parseInputs, type Inputs } from "../json.js";
import type { RenderRequest } from "./protocol.js";

export function placeholdersOf(shape: Shape): string {
  return formatted(sampleInputs(shape));
}

/** Puts back what JSON took from placeholders: functions, and the Dates that a schema asks for. */
function restored(value: unknown, shape: Shape | undefined, name: string, isPartOfSchema: boolean): unknown {
  if (!shape) return value;
  const inSchema = isPartOfSchema || shape.schema !== undefined;
  if (shape.returns) return value ?? sampleOf(shape, name);
  if (inSchema && shape.type === "date" && typeof value === "string") return new Date(value);
  if (Array.isArray(value)) return value.map((item) => restored(item, shape.items, name, inSchema));
  if (!isJsonObject(value)) return value;

  const given = new Map(Object.entries(value));
  const fields = new Map(Object.entries(shape.fields ?? {}));
  const entries = [...new Set([...given.keys(), ...fields.keys()])].map((key) => [
    key,
    restored(given.get(key), fields.get(key) ?? shape.values, key, inSchema),
  ]);
  return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
}

/**
 * Each render needs its own, since a filter may change its argument.
 * @throws PromptError if they are not a JSON object.
 */
export function inputsFor({ inputs, isExample }: RenderRequest, shape: Shape): Inputs {
  const parsed = parseInputs(inputs ?? placeholdersOf(shape));
  return isExample ? parsed : (restored(parsed, shape, "", false) as Inputs);
}
