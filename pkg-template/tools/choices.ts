// A name under each choice of variants that makes a difference to it.

import type { CallOptions } from "../call-types.js";
import { describeArgument } from "../engine/values.js";
import { libraryOf } from "./libraries.js";
import type { Inspection } from "./types.js";

/** What `inspect` gives, without the part that is the same for every choice. */
export type ChoiceInspection = Omit<Inspection, "variants">;

/**
 * The empty choice, and then enough others for each variant's file to be used once.
 * `withPairs` adds those in which one variant's file leads to another's.
 */
export function choicesFor(prompts: object, name: string, { withPairs = false } = {}): string[][] {
  return libraryOf(prompts).run((wasm, id) => wasm.choices(id, name, withPairs));
}

/** The variants that make a difference to a name, sorted. */
export function variantsOf(prompts: object, name: string): string[] {
  return [...new Set(choicesFor(prompts, name).flat())].sort();
}

export function inspectChoice(
  prompts: object,
  name: string,
  options?: Pick<CallOptions, "variants">,
): ChoiceInspection {
  return libraryOf(prompts).run(
    (wasm, id, { rows }) => wasm.inspect(id, name, describeArgument(rows, 3)),
    name,
    undefined,
    options,
  );
}
