// `promptree/tools`: analysis of a tree. It has a wasm of its own, so that apps download none of it.

import type { CallOptions } from "../call-types.js";
import { describe, describeArgument } from "../engine/values.js";
import { PromptError } from "../errors.js";
import { resultOf } from "../render-calls.js";
import type { Prompts, Signatures } from "../types.js";
import { inspectChoice, variantsOf } from "./choices.js";
import { libraryOf } from "./libraries.js";
import type * as Types from "./types.js";

export type * from "./types.js";
export { check } from "./check.js";
export { checkOverrides } from "./overrides.js";
export { sampleInputs } from "./samples.js";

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
  const inspection = inspectChoice(prompts, name, options);
  return { ...inspection, variants: variantsOf(prompts, name) };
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

function tracedMessages(
  prompts: object,
  prompt: string | object,
  inputs: object | undefined,
  options: CallOptions | undefined,
  isUncut: boolean,
): Types.TracedMessages {
  return libraryOf(prompts).run(
    (wasm, id, call) => {
      const messages: Types.TracedMessages["messages"] = (call.messages = []);
      const [meta, tags, losses, ...pieces] = wasm.traceMessages(
        id,
        describe(call.rows, 0, prompt),
        describe(call.rows, 1, inputs),
        describeArgument(call.rows, 3),
        isUncut,
      );
      const parts = messages.flatMap((message) => ("content" in message ? message.content : []));
      parts.filter((part) => part.type === "text").forEach((part, index) => (part.pieces = pieces[index]));
      messages
        .flatMap<Types.Tagged>((message) =>
          "content" in message ? message.content.filter((part) => part.type !== "text") : message,
        )
        .forEach((tagged, index) => {
          tagged.source = tags[index];
          const [dropped, tokens] = losses[index] ?? [];
          if (typeof dropped === "number") Object.assign(tagged, { dropped, tokens });
        });
      return resultOf(messages, meta, call.report!);
    },
    prompt,
    inputs,
    options,
  );
}

/** Renders like `renderMessages`, and adds the `pieces` of each text part, and the `source` of history and media. */
export function traceMessages<S extends Signatures>(
  prompts: Prompts<S>,
  prompt: string | object,
  inputs?: object,
  options?: CallOptions,
): Types.TracedMessages {
  return tracedMessages(prompts, prompt, inputs, options, false);
}

/** Like `traceMessages`, but what `maxTokens` drops is left in place, and marked `dropped`. */
export function traceBudget<S extends Signatures>(
  prompts: Prompts<S>,
  prompt: string | object,
  inputs: object | undefined,
  options: CallOptions,
): Types.TracedMessages {
  return tracedMessages(prompts, prompt, inputs, options, true);
}
