import type { Library } from "../engine/library.js";
import { describe } from "../engine/values.js";
import type { instantiate } from "../generated/tools/instantiate.js";
import type { CheckOptions, Diagnostic } from "./types.js";

type Tools = Library<ReturnType<typeof instantiate>>;

/** A partial's findings depend on all its users, so callers that check a few files at a time share one pass. */
const withoutExamples = new WeakMap<Tools, Diagnostic[]>();

function find(library: Tools, examples: object): Diagnostic[] {
  return library.run(
    (wasm, id, { rows }) => wasm.checkTypes(id, describe(rows, 1, examples)),
    undefined,
    examples,
  );
}

/** The places in the whole tree that go against a declaration, a schema or the examples. */
export function typeFindings(library: Tools, examples: CheckOptions["examples"]): Diagnostic[] {
  if (examples) return find(library, examples);
  if (!withoutExamples.has(library)) withoutExamples.set(library, find(library, {}));
  return withoutExamples.get(library)!.map((finding) => ({ ...finding }));
}
