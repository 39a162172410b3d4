// What is wrong with overrides, for the moment of saving them.

import { PromptError } from "../errors.js";
import { contentsOf } from "../prompts.js";
import type { Prompts, Signatures, Tree } from "../types.js";
import { byPlace, check } from "./check.js";
import { placeOf } from "./examples.js";
import { libraryOf } from "./libraries.js";
import type { CheckOptions, Diagnostic } from "./types.js";

type Options = Omit<CheckOptions, "paths">;

function unknownName(key: string, root: number, { message }: PromptError): Diagnostic {
  // An error's advice follows its reason, which quotes the key.
  const [, reason = message, advice] = /^(.*); (.*)$/s.exec(key.includes("; ") ? "" : message) ?? [];
  return {
    path: key,
    root,
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 1,
    severity: "error",
    code: "unknown-name",
    message: reason,
    suggestion: advice ?? "use the name of a prompt, or the path of a file",
    excerpt: "",
  };
}

/** Why each key that is neither a path nor a prompt's name is refused. */
function refusals<S extends Signatures>(prompts: Prompts<S>, overrides: Tree): Map<string, PromptError> {
  const refused = new Map<string, PromptError>();
  for (const key of Object.keys(Object(overrides))) {
    try {
      prompts.with({ [key]: "" });
    } catch (error) {
      if (!(error instanceof PromptError)) throw error;
      refused.set(key, error);
    }
  }
  return refused;
}

function findings<S extends Signatures>(prompts: Prompts<S>, options: Options): Diagnostic[] {
  const found = check(prompts, options);
  if (!contentsOf(prompts).overrides) return found;
  const unpassed: Diagnostic[] = libraryOf(prompts).run((wasm, id) => wasm.unpassedInputs(id));
  // A declaration or a schema that lacks the name says more, and an example that lacks it says less.
  const says = (some: Diagnostic[], code: Diagnostic["code"], other: Diagnostic): boolean =>
    some.some((it) => it.code === code && it.severity === "error" && placeOf(it) === placeOf(other));
  const added = unpassed.filter((it) => !says(found, "unknown-field", it));
  return [
    ...found.filter((it) => it.code !== "failing-example" || !says(added, "unpassed-input", it)),
    ...added,
  ];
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
  const refused = refusals(prompts, overrides);
  const accepted = (): Tree =>
    Object.fromEntries(Object.entries(overrides).filter(([key]) => !refused.has(key)));
  const after = findings(prompts.with(refused.size === 0 ? overrides : accepted()), options)
    // Other tenants still use what these overrides leave unused.
    .filter((found) => found.root === root || !found.code.startsWith("unused-"));
  const needsBefore = after.some((found) => found.root !== root);
  const before = new Set(needsBefore ? findings(prompts, options).map(identity) : []);
  return [
    ...Array.from(refused, ([key, error]) => unknownName(key, root, error)),
    ...after.filter((found) => !before.has(identity(found))),
  ].sort(byPlace);
}
