// What is wrong with overrides, for the moment of saving them.

import { PromptError } from "../errors.js";
import { contentsOf } from "../prompts.js";
import type { Prompts, Signatures, Tree } from "../types.js";
import { check } from "./check.js";
import { byPlace, placeOf, WHOLE_FILE } from "./diagnostics.js";
import { libraryOf, type ToolsLibrary } from "./libraries.js";
import type { CheckOptions, Diagnostic } from "./types.js";

type Options = Omit<CheckOptions, "paths">;

/** A finding for each key that is neither a path nor a prompt's name. */
function unknownKeys<S extends Signatures>(prompts: Prompts<S>, overrides: Tree, root: number): Diagnostic[] {
  return Object.keys(Object(overrides)).flatMap((key) => {
    try {
      prompts.with({ [key]: "" });
      return [];
    } catch (error) {
      if (!(error instanceof PromptError)) throw error;
      return {
        path: key,
        root,
        ...WHOLE_FILE,
        severity: "error",
        code: "unknown-name",
        message: error.message,
        suggestion: "use the name of a prompt, or the path of a file",
        excerpt: "",
      };
    }
  });
}

function errorPlaces(diagnostics: readonly Diagnostic[], code: Diagnostic["code"]): Set<string> {
  return new Set(diagnostics.filter((each) => each.code === code && each.severity === "error").map(placeOf));
}

/** The findings of `check`, and the inputs that any overrides read and the callers are not known to pass. */
function findings<S extends Signatures>(prompts: Prompts<S>, options: Options): Diagnostic[] {
  const checked = check(prompts, options);
  if (!contentsOf(prompts).overrides) return checked;
  const everyUnpassed: Diagnostic[] = libraryOf(prompts).run((wasm, id) => wasm.unpassedInputs(id));
  // One mistake gets the error that explains it best: `unknown-field`, else `unpassed-input`, else `failing-example`.
  const unknownFields = errorPlaces(checked, "unknown-field");
  const unpassed = everyUnpassed.filter((each) => !unknownFields.has(placeOf(each)));
  const explained = errorPlaces(unpassed, "unpassed-input");
  return [
    ...checked.filter((each) => each.code !== "failing-example" || !explained.has(placeOf(each))),
    ...unpassed,
  ];
}

function identity(found: Diagnostic): string {
  return `${placeOf(found)}:${found.severity}:${found.message}`;
}

/** By `strict`. All tenants' overrides are compared with the same tree, so that is checked once for each version. */
const knownFindings = new WeakMap<ToolsLibrary, Map<boolean, Set<string>>>();

/** The identities of the findings that `prompts` has without the new overrides. */
function findingsBefore<S extends Signatures>(prompts: Prompts<S>, options: Options): Set<string> {
  const find = (): Set<string> => new Set(findings(prompts, options).map(identity));
  // Examples may change from one call to the next.
  if (options.examples) return find();
  const library = libraryOf(prompts);
  const strict = options.strict ?? false;
  const known = knownFindings.get(library) ?? new Map<boolean, Set<string>>();
  if (!known.has(strict)) knownFindings.set(library, known.set(strict, find()));
  return known.get(strict)!;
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
  const isKnown = ([key]: [string, string]): boolean => !unknown.some(({ path }) => path === key);
  // Copying would hide from `with` that `overrides` is no plain object.
  const accepted =
    unknown.length === 0 ? overrides : Object.fromEntries(Object.entries(overrides).filter(isKnown));
  const after = findings(prompts.with(accepted), options)
    // Other tenants still use what these overrides leave unused.
    .filter((found) => found.root === root || !found.code.startsWith("unused-"));
  const before = after.some((found) => found.root !== root) ? findingsBefore(prompts, options) : new Set();
  return [...unknown, ...after.filter((found) => !before.has(identity(found)))].sort(byPlace);
}
