// What a prompt's renders depend on, for the changes that no example shows.

import { sourceOf } from "../../changes/coverage.js";
import { isSchema, jsonSchemaOf } from "../../engine/schemas.js";
import { contentsOf } from "../../prompts.js";
import { outline } from "../../tools/index.js";
import { tryInspect } from "../../tools/try-inspect.js";
import type { FileRef, OutlineFile } from "../../tools/types.js";
import type { Options } from "../../types.js";
import type { Version } from "./versions.js";

export interface Fingerprint {
  /** The files that win, the prompt's first, and those that they can reach. */
  files: FileRef[];
  /** Changes when those files do, or the parts of the config that they mention. */
  digest: string;
  /** Whether there may be more to see than one render shows. */
  mayVary: boolean;
}

/** With one of these, a render may pass over part of a template. */
const SKIPPING_WORDS = new Set(["if", "for", "and", "or", "set", "macro", "block", "endpriority"]);

/** A string or a regular expression, which is captured, or else a comment or layout. */
const LITERAL_OR_LAYOUT =
  /\/\/.*|\/\*[^]*?\*\/|((["'`])(?:\\[^]|(?!\2)[^\\])*\2|\/(?:\\.|[^/\\\n])+\/)|[\s;]+|,(?=\s*[)\]}])/g;

/** One side's config may be compiled and the other's not. That changes layout, quotes, and how imports are named. */
function codeOf(source: string): string {
  return source
    .replace(LITERAL_OR_LAYOUT, (_, literal = "") => literal.replace(/^'([^"\\]*)'$/, '"$1"'))
    .replace(/\(0,_\w+\.(\w+)\)/g, "$1")
    .replace(/\((\w+)\)=>/g, "$1=>");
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

function optionsOf({ prompts }: Version): Options {
  return contentsOf(prompts).options as Options;
}

/** Whether the value may do more than `comparable` can see, as a function or an `Intl.NumberFormat` may. */
function holdsCode(value: unknown, seen = new Set<object>()): boolean {
  if (typeof value !== "object" || value === null || seen.has(value)) return typeof value === "function";
  seen.add(value);
  const isData = [undefined, Object, Array, Date, Map, Set].some((kind) => value.constructor === kind);
  return !isData || partsOf(value).some((part) => holdsCode(part, seen));
}

/** An option's value, which is at these keys, as text that both sides can compare. */
function describe(version: Version, path: readonly string[], value: unknown): string {
  const { code = [], data = [] } = holdsCode(value) ? version.codeBehind(path) : {};
  return version.withOrigins(JSON.stringify([comparable(value), code.map(codeOf), data]));
}

function describeCounter(version: Version): string {
  return describe(version, ["countTokens"], optionsOf(version).countTokens);
}

/** Each word that stands in a tag or an expression, with its offset. */
export function wordsInTags(source: string): { word: string; offset: number }[] {
  return [...source.matchAll(/\{\{.*?\}\}|\{%.*?%\}/gs)].flatMap((tag) =>
    [...tag[0].matchAll(/\p{ID_Continue}+/gu)].map(({ 0: word, index }) => ({
      word,
      offset: tag.index + index,
    })),
  );
}

/** What the config means by a word, if it has a global, a filter or a schema of that name. */
export function meaningOf(version: Version, word: string): string {
  const { globals = {}, filters = {}, schemas = {} } = optionsOf(version);
  if (!(word in globals || word in filters || word in schemas)) {
    return word === "truncate_tokens" ? describeCounter(version) : "";
  }
  return Object.entries({ globals, filters, schemas })
    .map(([key, named]) => describe(version, [key, word], Reflect.get(named, word)))
    .join();
}

/** Nothing, if that version has no such prompt. */
export function fingerprint(version: Version, name: string, variants: string[]): Fingerprint | undefined {
  const inspection = tryInspect(version.prompts, name, variants);
  if (!inspection) return undefined;
  const { hash, prompt, system, partials, inputs } = inspection;
  const { jinja2, defaultSystem } = optionsOf(version);
  // An include by a computed name may reach any partial, and any file that is included verbatim.
  const isIncludable = ({ kind, variant }: OutlineFile): boolean =>
    (kind === "partial" || kind === "other") && (variant === undefined || variants.includes(variant));
  const reachable = inputs.open ? outline(version.prompts).filter(isIncludable) : partials;
  const files = [...[...prompt, ...system].filter(({ wins }) => wins), ...reachable];
  const texts = files.map((file) => sourceOf(version, file));
  const words = new Set(texts.join(" ").match(/\p{ID_Continue}+/gu));
  const fallback = system.length === 0 && defaultSystem;
  const meanings = [...words].map((word) => meaningOf(version, word));
  // The opening tag's word is as likely to be an input's name.
  const counter = words.has("endpriority") && describeCounter(version);
  const config = [meanings, counter, comparable(jinja2), describe(version, ["defaultSystem"], fallback)];
  const readsInputs = inputs.open === true || Object.keys(inputs.fields ?? {}).length > 0;
  const branches = texts.flatMap(wordsInTags).some(({ word }) => SKIPPING_WORDS.has(word));
  return {
    files,
    digest: JSON.stringify([hash, texts, config]),
    mayVary: readsInputs || branches || typeof fallback === "function",
  };
}
