import { describe } from "../engine/values.js";
import type { ToolsLibrary } from "./libraries.js";
import type { CheckOptions, Diagnostic } from "./types.js";

/** A partial's findings depend on all its users, so callers that check a few files at a time share one pass. */
const withoutExamples = new WeakMap<ToolsLibrary, Diagnostic[]>();

function find(library: ToolsLibrary, examples: object): Diagnostic[] {
  return library.run(
    (wasm, id, { rows }) => wasm.checkTypes(id, describe(rows, 1, examples)),
    undefined,
    examples,
  );
}

/** The places in the whole tree that go against a declaration, a schema or the examples. */
export function typeFindings(library: ToolsLibrary, examples: CheckOptions["examples"]): Diagnostic[] {
  if (examples) return find(library, examples);
  if (!withoutExamples.has(library)) withoutExamples.set(library, find(library, {}));
  return withoutExamples.get(library)!.map((finding) => ({ ...finding }));
}
