// What a tree holds, and what its prompts need. Nothing is rendered.

import type { CallOptions } from "../call-types.js";
import { PromptError } from "../errors.js";
import type { Prompts, Signatures } from "../types.js";
import { inspectChoice, variantsOf } from "./choices.js";
import { libraryOf } from "./libraries.js";
import type { Inspection, OutlineFile, Vocabulary } from "./types.js";

/**
 * What a name resolves to, and what its templates need. Nothing is rendered.
 * @throws PromptNotFoundError
 */
export function inspect<S extends Signatures>(
  prompts: Prompts<S>,
  name: string,
  options?: Pick<CallOptions, "variants">,
): Inspection {
  if (typeof name !== "string") throw new PromptError("The name to inspect must be a string");
  const inspection = inspectChoice(prompts, name, options);
  return { ...inspection, variants: variantsOf(prompts, name) };
}

/** Every file of the tree, with the files that it names. */
export function outline<S extends Signatures>(prompts: Prompts<S>): OutlineFile[] {
  return libraryOf(prompts).run((wasm, id) => wasm.outline(id));
}

/** The filters, functions, tests and globals that the tree's templates can use. */
export function vocabulary<S extends Signatures>(prompts: Prompts<S>): Vocabulary {
  return libraryOf(prompts).run((wasm, id) => wasm.vocabulary(id));
}
