// What a prompt's renders depend on, for the changes that no example shows.

import { sourceOf } from "../../../changes/coverage.js";
import { tryInspect } from "../../../tools/try-inspect.js";
import type { FileRef, OutlineFile } from "../../../tools/types.js";
import type { Options, Prompts } from "../../../types.js";
import { optionsNamedIn, wordsInTags } from "../words.js";
import type { Subject } from "./subject.js";

export interface Fingerprint {
  /** The files that win, the prompt's first, and those that they can reach. */
  files: FileRef[];
  /** Changes when those files do. */
  digest: string;
  /** The keys of the options that it may use. */
  options: string[];
  /** Whether there may be more to see than one render shows. */
  mayVary: boolean;
}

/** With one of these, a render may pass over part of a template. */
const SKIPPING_WORDS = new Set(["if", "for", "and", "or", "set", "macro", "block", "endpriority"]);

/** Nothing, if there is no such prompt. */
export function fingerprint(
  prompts: Prompts,
  { defaultSystem }: Options,
  { name, variants }: Subject,
  allFiles: () => OutlineFile[],
): Fingerprint | undefined {
  const inspection = tryInspect(prompts, name, variants);
  if (!inspection) return undefined;
  const { hash, prompt, system, partials, inputs, promptInputs, systemInputs } = inspection;
  // An include by a computed name may reach any partial, and any file that is included verbatim.
  const isIncludable = ({ kind, variant }: OutlineFile): boolean =>
    (kind === "partial" || kind === "other") && (variant === undefined || variants.includes(variant));
  const reachable = inputs.open ? allFiles().filter(isIncludable) : partials;
  const files = [...[...prompt, ...system].filter(({ wins }) => wins), ...reachable];
  const texts = files.map((file) => sourceOf({ prompts }, file));
  const usesDefault = system.length === 0;
  const readsInputs = inputs.open === true || Object.keys(inputs.fields ?? {}).length > 0;
  const validates = (promptInputs.schema ?? systemInputs.schema) !== undefined;
  const branches = texts.flatMap(wordsInTags).some(({ word }) => SKIPPING_WORDS.has(word));
  return {
    files,
    digest: JSON.stringify([hash, texts]),
    options: [...optionsNamedIn(texts), "jinja2", ...(usesDefault ? ["defaultSystem"] : [])],
    mayVary: readsInputs || validates || branches || (usesDefault && typeof defaultSystem === "function"),
  };
}
