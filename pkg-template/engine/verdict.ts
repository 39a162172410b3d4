// Running a schema, and saying where it found fault without quoting the caller's data.

import { call } from "./call.js";
import { isMap } from "./objects.js";
import { jsonSchemaOf, standardOf, type Result, type Segment } from "./schemas.js";

type Fields = Record<string, unknown>;

type Verdict = { value: unknown } | { issues: object; path: string; isMissing: boolean };

/** Where JSON Schema, Zod and Valibot keep the fields of an object. */
const FIELD_LISTS = ["properties", "shape", "entries"];
/** A recursive schema may make new parts for as long as it is read. */
const MOST_PARTS = 100_000;
const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

function outputsOf(schema: object): Set<unknown> {
  const bySchema = (call.schemaOutputs ??= new Map());
  if (!bySchema.has(schema)) bySchema.set(schema, new Set());
  return bySchema.get(schema)!;
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** The names of fields anywhere in a schema. It is undefined for one that gives nothing away. */
function fieldNames(schema: object): Set<string> | undefined {
  let json: unknown;
  try {
    json = jsonSchemaOf(schema, "input");
  } catch {
    // The fault to report is the input's, and the schema itself may still tell.
  }
  if (!json && !["zod", "valibot"].includes(standardOf(schema)!.vendor!)) return undefined;
  const [names, parts] = [new Set<string>(), new Set([json ?? schema])];
  for (const part of parts) {
    if (!isObject(part) || parts.size > MOST_PARTS) continue;
    const lists = FIELD_LISTS.map((key) => part[key]).filter(isObject);
    for (const name of lists.flatMap(Object.keys)) names.add(name);
    // A list of fields is no schema, though a field may be called `properties`.
    const inner = Object.entries(part).flatMap(([key, value]) => (FIELD_LISTS.includes(key) ? [] : [value]));
    for (const each of [...inner, ...lists.flatMap(Object.values)]) parts.add(each);
  }
  return names;
}

/** The keys of a record or a Map are the caller's data, so a key is shown only if the schema names it. */
function locate(schema: object, given: unknown, segments: readonly Segment[]) {
  const names = fieldNames(schema);
  let [path, value, isMissing] = ["", given, given === undefined];
  for (const segment of segments) {
    const key = isObject(segment) ? segment.key : segment;
    const isKeyed = isObject(value) && !Array.isArray(value);
    if (typeof key === "number" && !isKeyed) path += `[${key}]`;
    else if (typeof key !== "string" || !(names?.has(key) ?? IDENTIFIER.test(key))) path += "[…]";
    else path += IDENTIFIER.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
    const holder = isObject(value) && !isMap(value) && !isObject(key) ? value : undefined;
    value = holder?.[key as string];
    isMissing = holder !== undefined && value === undefined && !path.endsWith("[…]");
  }
  return { path, isMissing };
}

/** Zod answers with a Promise whenever its schema throws. Its own method tells that from an async schema. */
function rethrowFromZod(schema: object, given: unknown): void {
  if (standardOf(schema)!.vendor !== "zod") return;
  try {
    (schema as { safeParse?(value: unknown): unknown }).safeParse?.(given);
  } catch (thrown) {
    if (!/synchronous parse/i.test(String(thrown))) throw thrown;
  }
}

function isAsync(result: Result | PromiseLike<Result>): result is PromiseLike<Result> {
  return "then" in result && typeof result.then === "function";
}

/** It is null if the schema is async. */
export function verdictOf([schema, given]: [object, unknown]): Verdict | null {
  const known = outputsOf(schema);
  if (known.has(given)) return { value: given };
  const result = standardOf(schema)!.validate!(given);
  if (isAsync(result)) {
    // Nobody else is left to handle its rejection, which would end the process.
    result.then(undefined, () => {});
    rethrowFromZod(schema, given);
    return null;
  }
  const { issues } = result;
  if (issues) return { issues, ...locate(schema, given, issues[0]?.path ?? []) };
  if (isObject(result.value)) known.add(result.value);
  return { value: result.value };
}
