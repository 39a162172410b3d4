// Rendering the examples, to find those that fail.

import { describe, describeArgument } from "../engine/values.js";
import { choicesFor } from "./choices.js";
import { placeOf } from "./diagnostics.js";
import { causeLines } from "./issues.js";
import { exampleInputs } from "./json-inputs.js";
import { libraryOf } from "./libraries.js";
import type { CheckOptions, Diagnostic } from "./types.js";

function failureOf(
  prompts: object,
  name: string,
  [label, inputs]: [string, object],
  variants: string[],
): Diagnostic | undefined {
  return libraryOf(prompts).run(
    (wasm, id, { rows }) => {
      const found: [Diagnostic, number | null] | null = wasm.tryExample(
        id,
        describe(rows, 0, name),
        describeArgument(rows, 1),
        describeArgument(rows, 3),
        name,
        label,
      );
      if (!found) return undefined;
      const [diagnostic, cause] = found;
      const issues = cause === null ? [] : causeLines({ message: diagnostic.message, cause: rows[cause] });
      return issues.length === 0 ? diagnostic : { ...diagnostic, suggestion: issues.join("; ") };
    },
    name,
    exampleInputs(prompts, name, inputs, variants),
    { variants },
  );
}

/**
 * Renders each example, plain and under each variant of its prompt. A failure adds nothing at a place that is in
 * `known`, or where the same example has failed already.
 */
export function failingExamples(
  prompts: object,
  examples: NonNullable<CheckOptions["examples"]>,
  known: readonly Diagnostic[],
): Diagnostic[] {
  const reported = new Set(known.filter(({ severity }) => severity === "error").map(placeOf));
  return Object.entries(examples).flatMap(([name, labelled]) => {
    const choices = choicesFor(prompts, name);
    return Object.entries(labelled).flatMap((example) => {
      const failures = new Map<string, Diagnostic>();
      for (const variants of choices) {
        const failure = failureOf(prompts, name, example, variants);
        if (failure && !failures.has(placeOf(failure))) failures.set(placeOf(failure), failure);
      }
      return [...failures.values()].filter((failure) => !reported.has(placeOf(failure)));
    });
  });
}
