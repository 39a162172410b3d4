// What a prompt's renders depend on, for the changes that no example shows.

import { sourceOf } from "../../changes/coverage.js";
import { isSchema, jsonSchemaOf } from "../../engine/schemas.js";
import { contentsOf } from "../../prompts.js";
import { outline } from "../../tools/index.js";
import { tryInspect } from "../../tools/try-inspect.js";
import type { FileRef, OutlineFile } from "../../tools/types.js";
import type { Options } from "../../types.js";
import type { OptionSources, Version } from "./version.js";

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

export function optionsOf({ prompts }: Version): Options {
  return contentsOf(prompts).options as Options;
}

/** Whether the value may do more than `comparable` can see, as a function or an `Intl.NumberFormat` may. */
export function holdsCode(value: unknown, seen = new Set<object>()): boolean {
  if (typeof value !== "object" || value === null || seen.has(value)) return typeof value === "function";
  seen.add(value);
  const isData = [undefined, Object, Array, Date, Map, Set].some((kind) => value.constructor === kind);
  return !isData || partsOf(value).some((part) => holdsCode(part, seen));
}

/** An option's value, and the keys that lead to it. */
type Option = readonly [path: readonly string[], value: unknown];

function sourcesOf(version: Version, [path, value]: Option): OptionSources {
  return holdsCode(value) ? version.sourcesOf(path) : { code: [], changedFiles: [] };
}

/** An option as text that both sides can compare. */
function describe(version: Version, option: Option): string {
  const { code, changedFiles } = sourcesOf(version, option);
  const data = changedFiles.length > 0 && version.side;
  return version.withOrigins(JSON.stringify([comparable(option[1]), code.map(codeOf), data]));
}

function counterOf(version: Version): Option {
  return [["countTokens"], optionsOf(version).countTokens];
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

/** The global, the filter and the schema of this name, as far as the config has them. */
function optionsNamed(version: Version, word: string): Option[] {
  const { globals = {}, filters = {}, schemas = {} } = optionsOf(version);
  const named = Object.entries({ globals, filters, schemas })
    .filter(([, table]) => word in table)
    .map(([key, table]): Option => [[key, word], Reflect.get(table, word)]);
  return named.length === 0 && word === "truncate_tokens" ? [counterOf(version)] : named;
}

/** What the config means by a word, as text that both sides can compare. */
export function meaningOf(version: Version, word: string): string {
  return optionsNamed(version, word)
    .map((option) => option[0][0] + describe(version, option))
    .join();
}

/** The changed files that the code behind a word can read. */
export function changedFilesBehind(version: Version, word: string): string[] {
  return optionsNamed(version, word).flatMap((option) => sourcesOf(version, option).changedFiles);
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
  const counter = words.has("endpriority") && describe(version, counterOf(version));
  const config = [meanings, counter, comparable(jinja2), describe(version, [["defaultSystem"], fallback])];
  const readsInputs = inputs.open === true || Object.keys(inputs.fields ?? {}).length > 0;
  const branches = texts.flatMap(wordsInTags).some(({ word }) => SKIPPING_WORDS.has(word));
  return {
    files,
    digest: JSON.stringify([hash, texts, config]),
    mayVary: readsInputs || branches || typeof fallback === "function",
  };
}
