import type { Prompts, Signatures } from "../types.js";
import { byPlace } from "./diagnostics.js";
import { failingExamples } from "./examples.js";
import { libraryOf } from "./libraries.js";
import { typeFindings } from "./type-findings.js";
import type { CheckOptions, Diagnostic } from "./types.js";

/** Everything that would fail, and what looks like a slip, sorted by file and line. Only examples are rendered. */
export function check<S extends Signatures>(prompts: Prompts<S>, options: CheckOptions = {}): Diagnostic[] {
  const library = libraryOf(prompts);
  const { examples, paths, strict = false } = options;
  const found: Diagnostic[] = library.run((wasm, id) => wasm.check(id, paths?.slice(), strict));
  const mistyped = typeFindings(library, examples);
  const failures = failingExamples(prompts, examples ?? {}, [...found, ...mistyped]);
  const wanted = [...mistyped, ...failures].filter(({ path }) => paths?.includes(path) ?? true);
  return [...found, ...wanted].sort(byPlace);
}
