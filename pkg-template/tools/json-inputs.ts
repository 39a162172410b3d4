// Inputs that come from JSON, which cannot hold all that an app passes.

import { isJsonObject } from "../project/json-values.js";
import { contentsOf } from "../prompts.js";
import type { Options, Prompts } from "../types.js";
import type { ChoiceInspection } from "./choices.js";
import { libraryOf } from "./libraries.js";
import { ANY } from "./samples.js";
import { datesFor, type Dates, type DateText, type Path } from "./schema-dates.js";
import { tryInspect } from "./try-inspect.js";
import type { Shape } from "./types.js";

/** A value at any depth of the inputs. It is undefined for a field that they lack. */
export interface InputPart {
  value: unknown;
  shape: Shape;
  path: Path;
}

type Change = (part: InputPart) => unknown;

function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isJsonObject(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** A copy of a list or a mapping, with what `change` gives for each of its own parts. */
function mapChildren({ value, shape, path }: InputPart, change: Change): unknown {
  const child = (value: unknown, key: Path[number], shape = ANY) =>
    change({ value, shape, path: [...path, key] });
  if (Array.isArray(value)) return value.map((item, index) => child(item, index, shape.items));
  if (!isPlainObject(value)) return value;

  const given = new Map(Object.entries(value));
  const fields = new Map(Object.entries(shape.fields ?? {}));
  const entries = [...new Set([...given.keys(), ...fields.keys()])].map((key) => [
    key,
    child(given.get(key), key, fields.get(key) ?? shape.values),
  ]);
  return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
}

/** A copy of a value in which each part that is neither a list nor a mapping is what `change` gives for it. */
export function mapInputs<T>(value: T, shape: Shape, change: Change): T {
  const mapPart: Change = (part) =>
    Array.isArray(part.value) || isPlainObject(part.value) ? mapChildren(part, mapPart) : change(part);
  return mapPart({ value, shape, path: [] }) as T;
}

/** A value that `schema` validates, with Dates for the texts that it wants as such. */
function withDatesFor(schema: object, { value, shape }: InputPart, prompts: object): unknown {
  const library = libraryOf(prompts);
  const texts = new Map<string, DateText>();
  const described = mapInputs(value, shape, ({ value, shape, path }) => {
    const time = typeof value === "string" ? library.run((wasm) => wasm.timeOf(value)) : undefined;
    if (time === undefined) return value;
    // Where its JSON Schema has a date, the schema need not be asked. One with a fallback would refuse nothing.
    if (shape.type === "date") return new Date(time);
    texts.set(JSON.stringify(path), { path, date: new Date(time) });
    return value;
  });
  const valueWith = (dates: Dates) =>
    mapInputs(described, shape, ({ value, path }) => {
      const text = typeof value === "string" ? texts.get(JSON.stringify(path)) : undefined;
      return (text && dates.get(text)) ?? value;
    });
  return texts.size === 0 ? described : valueWith(datesFor(schema, [...texts.values()], valueWith));
}

/**
 * ISO 8601 text becomes a Date where a schema of the prompt or of its system prompt wants one. A `date` of the
 * front matter takes the text as it is.
 */
export function withDates(prompts: object, inputs: object, inspection: ChoiceInspection): object {
  const { schemas } = contentsOf(prompts).options as Options;
  if (!schemas) return inputs;
  const dated: Change = (part) => {
    const schema = part.shape.schema === undefined ? undefined : schemas[part.shape.schema];
    return schema ? withDatesFor(schema, part, prompts) : mapChildren(part, dated);
  };
  return [inspection.promptInputs, inspection.systemInputs].reduce(
    (value, shape) => dated({ value, shape, path: [] }) as object,
    inputs,
  );
}

/** What an example of the prompt `name` stands for. */
export function exampleInputs(prompts: object, name: string, inputs: object, variants?: string[]): object {
  const { schemas } = contentsOf(prompts).options as Options;
  const inspection = schemas && tryInspect(prompts as Prompts, name, variants);
  return inspection ? withDates(prompts, inputs, inspection) : inputs;
}
