// Inputs that come from JSON, which cannot hold all that an app passes.

import { isJsonObject } from "../project/json-values.js";
import { contentsOf } from "../prompts.js";
import type { Options, Prompts } from "../types.js";
import { tryInspect } from "./try-inspect.js";
import type { Shape } from "./types.js";

const ISO_DATE = /^\d{4}-\d\d-\d\d(T|$)/;

/** A value at any depth of the inputs. It is undefined for a field that they lack. */
export interface InputPart {
  value: unknown;
  shape: Shape;
  /** As in `lines[0].total`. */
  path: string;
  /** Whether one of the app's schemas validates it. */
  inSchema: boolean;
}

function mapPart(part: InputPart, change: (part: InputPart) => unknown): unknown {
  const { value, shape, path } = part;
  const inSchema = part.inSchema || shape.schema !== undefined;
  const mapChild = (value: unknown, shape: Shape | undefined, path: string) =>
    shape ? mapPart({ value, shape, path, inSchema }, change) : value;
  if (Array.isArray(value))
    return value.map((item, index) => mapChild(item, shape.items, `${path}[${index}]`));
  if (!isPlainObject(value)) return change({ ...part, inSchema });

  const given = new Map(Object.entries(value));
  const fields = new Map(Object.entries(shape.fields ?? {}));
  const entries = [...new Set([...given.keys(), ...fields.keys()])].map((key) => [
    key,
    mapChild(given.get(key), fields.get(key) ?? shape.values, path ? `${path}.${key}` : key),
  ]);
  return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isJsonObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** A copy of the inputs in which each part that is neither a list nor a mapping is what `change` gives for it. */
export function mapInputs(inputs: object, shape: Shape, change: (part: InputPart) => unknown): object {
  return mapPart({ value: inputs, shape, path: "", inSchema: false }, change) as object;
}

/**
 * ISO 8601 text becomes a Date where a schema asks for one. A `date` of the front matter takes the text as it
 * is.
 */
export function withDates(inputs: object, shape: Shape): object {
  return mapInputs(inputs, shape, ({ value, shape, inSchema }) =>
    inSchema && shape.type === "date" && typeof value === "string" && ISO_DATE.test(value)
      ? new Date(value)
      : value,
  );
}

/** What an example of the prompt `name` stands for. */
export function exampleInputs(prompts: object, name: string, inputs: object, variants?: string[]): object {
  const { schemas } = contentsOf(prompts).options as Options;
  const shape = schemas && tryInspect(prompts as Prompts, name, variants)?.inputs;
  return shape ? withDates(inputs, shape) : inputs;
}
