// Running a schema, and saying where it found fault without quoting the caller's data.

import { call } from "./call.js";
import { isMap, isObject } from "./objects.js";
import { jsonSchemaOf, standardOf, type Result, type Segment } from "./schemas.js";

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

/** The names of the fields anywhere in a schema, or undefined if the schema does not show them. */
function fieldNames(schema: object): Set<string> | undefined {
  let json: unknown;
  try {
    json = jsonSchemaOf(schema, "input");
  } catch {
    // The input's fault is the one to report, and the names can be read from the schema itself.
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

/** An issue's path. Keys may be the caller's data, so one is shown only if the schema names it. */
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

/** Zod gives a Promise whenever its schema throws. `safeParse` tells that from an async schema. */
function rethrowFromZod(schema: object, given: unknown): void {
  if (standardOf(schema)!.vendor !== "zod") return;
  try {
    (schema as { safeParse?(value: unknown): unknown }).safeParse?.(given);
  } catch (thrown) {
    if (!/synchronous parse/i.test(String(thrown))) throw thrown;
  }
}

export function isAsync(result: Result | PromiseLike<Result>): result is PromiseLike<Result> {
  return "then" in result && typeof result.then === "function";
}

/** The schema's output or its issues, or null if the schema is async. */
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
