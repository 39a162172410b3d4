import type { Library } from "../engine/library.js";
import { describe } from "../engine/values.js";
import type { instantiate } from "../generated/tools/instantiate.js";
import { issueLines } from "./issues.js";
import type { CheckOptions, Diagnostic } from "./types.js";

/** Renders each example. One that fails at a place that is in `known` already adds nothing. */
export function failingExamples(
  library: Library<ReturnType<typeof instantiate>>,
  examples: NonNullable<CheckOptions["examples"]>,
  known: readonly Diagnostic[],
): Diagnostic[] {
  const place = ({ root, path, line, column }: Diagnostic): string => `${root}:${path}:${line}:${column}`;
  const reported = new Set(known.filter(({ severity }) => severity === "error").map(place));
  return Object.entries(examples).flatMap(([name, labelled]) =>
    Object.entries(labelled).flatMap(([label, inputs]) => {
      const failure = library.run(
        (wasm, id, { rows }): Diagnostic | undefined => {
          const found: [Diagnostic, number | null] | null = wasm.tryExample(
            id,
            describe(rows, 0, name),
            describe(rows, 1, inputs),
            name,
            label,
          );
          if (!found) return undefined;
          const [diagnostic, cause] = found;
          const issues = cause === null ? [] : issueLines(rows[cause]);
          return issues.length === 0 ? diagnostic : { ...diagnostic, suggestion: issues.join("; ") };
        },
        name,
        inputs,
      );
      return failure && !reported.has(place(failure)) ? [failure] : [];
    }),
  );
}
