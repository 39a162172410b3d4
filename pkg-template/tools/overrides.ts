// What is wrong with overrides, for the moment of saving them.

import { describe } from "../engine/values.js";
import { contentsOf } from "../prompts.js";
import type { Prompts, Signatures, Tree } from "../types.js";
import { byPlace, placeOf } from "./diagnostics.js";
import { failingExamples } from "./examples.js";
import { libraryOf } from "./libraries.js";
import type { CheckOptions, Diagnostic } from "./types.js";

type Options = Omit<CheckOptions, "paths">;

/** What the wasm finds in a part of a tree. */
interface Findings {
  checked: Diagnostic[];
  /** The inputs that any overrides read and the callers are not known to pass. */
  unpassed: Diagnostic[];
}

/** The wasm's numbers for the files that some overrides can affect. */
type Affected = number[];

/** A finding for each key that is neither a path nor a prompt's name, by that key. */
function unknownKeys(prompts: object, overrides: Tree, root: number): Map<string, Diagnostic> {
  const unknown = new Map<string, Diagnostic>();
  for (const key of Object.keys(Object(overrides))) {
    const found: Diagnostic | null = libraryOf(prompts).run((wasm, id) => wasm.tryKey(id, key, root));
    if (found) unknown.set(key, found);
  }
  return unknown;
}

function isUnknownField({ code, severity }: Diagnostic): boolean {
  return code === "unknown-field" && severity === "error";
}

/** With the failing examples. A mistake gets the error that explains it best: `unknown-field`, else `unpassed-input`. */
function completed(prompts: object, found: Findings, { examples }: Required<Options>): Diagnostic[] {
  const unknownFields = new Set(found.checked.filter(isUnknownField).map(placeOf));
  const unpassed = found.unpassed.filter((each) => !unknownFields.has(placeOf(each)));
  const failures = failingExamples(prompts, examples, [...found.checked, ...unpassed]);
  return [...found.checked, ...failures, ...unpassed];
}

function checkAffected(prompts: object, options: Required<Options>): [Affected, Diagnostic[]] {
  const { examples, strict } = options;
  const [affected, found]: [Affected, Findings] = libraryOf(prompts).run(
    (wasm, id, { rows }) =>
      wasm.checkAffected(id, describe(rows, 1, examples), Object.keys(examples), strict),
    undefined,
    examples,
  );
  return [affected, completed(prompts, found, options)];
}

function checkBefore(prompts: object, affected: Affected, options: Required<Options>): Diagnostic[] {
  const { examples, strict } = options;
  const found: Findings = libraryOf(prompts).run(
    (wasm, id, { rows }) =>
      wasm.checkBefore(
        id,
        Uint32Array.from(affected),
        describe(rows, 1, examples),
        Object.keys(examples),
        strict,
      ),
    undefined,
    examples,
  );
  return completed(prompts, found, options);
}

function identity(found: Diagnostic): string {
  return `${placeOf(found)}:${found.severity}:${found.message}`;
}

/**
 * What `check` would newly find under `prompts.with(overrides)`, and each input that the overrides read and the
 * callers of `prompts` are not known to pass.
 * @throws PromptError if `overrides` is not an object of strings, or if two keys mean the same file.
 */
export function checkOverrides<S extends Signatures>(
  prompts: Prompts<S>,
  overrides: Tree,
  options: Options = {},
): Diagnostic[] {
  const root = -1 - (contentsOf(prompts).overrides?.layers.length ?? 0);
  const unknown = unknownKeys(prompts, overrides, root);
  const isKnown = ([key]: [string, string]): boolean => !unknown.has(key);
  // Copying would hide from `with` that `overrides` is no plain object.
  const accepted =
    unknown.size === 0 ? overrides : Object.fromEntries(Object.entries(overrides).filter(isKnown));
  const settings = { examples: options.examples ?? {}, strict: options.strict ?? false };
  const [affected, everyFinding] = checkAffected(prompts.with(accepted), settings);
  // Other tenants still use what these overrides leave unused.
  const after = everyFinding.filter((found) => found.root === root || !found.code.startsWith("unused-"));
  const mayBeOld = after.some((found) => found.root !== root);
  const before = new Set(mayBeOld ? checkBefore(prompts, affected, settings).map(identity) : []);
  return [...unknown.values(), ...after.filter((found) => !before.has(identity(found)))].sort(byPlace);
}
