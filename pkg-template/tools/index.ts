// `promptree/tools`: analysis of a tree. It has a wasm of its own, so that apps download none of it.

import type { CallOptions } from "../call-types.js";
import type { Contents } from "../engine/call.js";
import { compileInline } from "../engine/inline.js";
import { Engine } from "../engine/instance.js";
import { Library } from "../engine/library.js";
import { describe, describeArgument } from "../engine/values.js";
import { PromptError } from "../errors.js";
import base64 from "../generated/tools/base64.js";
import { instantiate } from "../generated/tools/instantiate.js";
import { contentsOf } from "../prompts.js";
import { resultOf } from "../render-calls.js";
import type { Prompts, Signatures } from "../types.js";
import { failingExamples } from "./examples.js";
import { typeFindings } from "./type-findings.js";
import type * as Types from "./types.js";

export type * from "./types.js";
export { sampleInputs } from "./samples.js";

type Exports = ReturnType<typeof instantiate>;

const engine = new Engine<Exports>(instantiate, () => compileInline(base64));
const libraries = new WeakMap<Contents, Library<Exports>>();

function libraryOf(prompts: unknown): Library<Exports> {
  return libraryWith(contentsOf(prompts));
}

function libraryWith(contents: Contents): Library<Exports> {
  if (!libraries.has(contents)) {
    const base = contents.overrides && libraryWith(contents.overrides.base);
    libraries.set(contents, new Library(engine, contents, base));
  }
  return libraries.get(contents)!;
}

/**
 * What a name resolves to, and what its templates need. Nothing is rendered.
 * @throws PromptNotFoundError
 */
export function inspect<S extends Signatures>(
  prompts: Prompts<S>,
  name: string,
  options?: Pick<CallOptions, "variants">,
): Types.Inspection {
  if (typeof name !== "string") throw new PromptError("The name to inspect must be a string");
  return libraryOf(prompts).run(
    (wasm, id, { rows }) => wasm.inspect(id, name, describeArgument(rows, 3)),
    name,
    undefined,
    options,
  );
}

/** Everything that would fail, and what looks like a slip, sorted by file and line. Only examples are rendered. */
export function check<S extends Signatures>(
  prompts: Prompts<S>,
  options: Types.CheckOptions = {},
): Types.Diagnostic[] {
  const library = libraryOf(prompts);
  const { examples, paths, strict = false } = options;
  const found: Types.Diagnostic[] = library.run((wasm, id) => wasm.check(id, paths?.slice(), strict));
  const mistyped = typeFindings(library, examples);
  const failures = failingExamples(library, examples ?? {}, [...found, ...mistyped]);
  const wanted = [...mistyped, ...failures].filter(({ path }) => paths?.includes(path) ?? true);
  return [...found, ...wanted].sort((a, b) =>
    a.path === b.path ? a.line - b.line || a.column - b.column : a.path < b.path ? -1 : 1,
  );
}

/** Every file of the tree, with the files that it names. */
export function outline<S extends Signatures>(prompts: Prompts<S>): Types.OutlineFile[] {
  return libraryOf(prompts).run((wasm, id) => wasm.outline(id));
}

/** The filters, functions, tests and globals that the tree's templates can use. */
export function vocabulary<S extends Signatures>(prompts: Prompts<S>): Types.Vocabulary {
  return libraryOf(prompts).run((wasm, id) => wasm.vocabulary(id));
}

/** Renders like `render`, or like `renderSystem`, and gives the source span of each piece of the text. */
export function trace<S extends Signatures>(
  prompts: Prompts<S>,
  prompt: string | object,
  inputs?: object,
  { system = false, ...options }: CallOptions & { system?: boolean } = {},
): Types.Trace {
  const pieces: Types.Piece[] = libraryOf(prompts).run(
    (wasm, id, { rows }) =>
      wasm.trace(id, describe(rows, 0, prompt), describe(rows, 1, inputs), describeArgument(rows, 3), system),
    prompt,
    inputs,
    options,
  );
  return { text: pieces.map(({ text }) => text).join(""), pieces };
}

/** Renders like `renderMessages`, and adds the `pieces` of each text part. */
export function traceMessages<S extends Signatures>(
  prompts: Prompts<S>,
  prompt: string | object,
  inputs?: object,
  options?: CallOptions,
): Types.TracedMessages {
  return libraryOf(prompts).run(
    (wasm, id, call) => {
      const messages: Types.TracedMessages["messages"] = (call.messages = []);
      const [meta, ...pieces] = wasm.traceMessages(
        id,
        describe(call.rows, 0, prompt),
        describe(call.rows, 1, inputs),
        describeArgument(call.rows, 3),
      );
      const parts = messages.flatMap((message) => ("content" in message ? message.content : []));
      parts.filter((part) => part.type === "text").forEach((part, index) => (part.pieces = pieces[index]));
      return resultOf(messages, meta, call.report!);
    },
    prompt,
    inputs,
    options,
  );
}
