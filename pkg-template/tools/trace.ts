// Renders that say where each piece of the output came from.

import type { CallOptions } from "../call-types.js";
import { describe, describeArgument } from "../engine/values.js";
import { resultOf } from "../render-calls.js";
import type { Prompts, Signatures } from "../types.js";
import { libraryOf } from "./libraries.js";
import type { Piece, Tagged, Trace, TracedMessages, TracedText } from "./types.js";

/** Renders like `render`, or like `renderSystem`, and gives the source span of each piece of the text. */
export function trace<S extends Signatures>(
  prompts: Prompts<S>,
  prompt: string | object,
  inputs?: object,
  { system = false, ...options }: CallOptions & { system?: boolean } = {},
): TracedText {
  return libraryOf(prompts).run(
    (wasm, id, call) => {
      const { rows } = call;
      const pieces: Piece[] = wasm.trace(
        id,
        describe(rows, 0, prompt),
        describe(rows, 1, inputs),
        describeArgument(rows, 3),
        system,
      );
      const { tokens, dropped } = call.report!;
      const text = pieces.map(({ text }) => text).join("");
      return tokens === undefined ? { text, pieces } : { text, pieces, tokens, dropped };
    },
    prompt,
    inputs,
    options,
  );
}

function textPartsOf(messages: TracedMessages["messages"]): Trace[] {
  return messages.flatMap((message) =>
    "content" in message ? message.content.filter((part) => part.type === "text") : [],
  );
}

/** The history entries and the media, in order. */
function taggedIn(messages: TracedMessages["messages"]): Tagged[] {
  return messages.flatMap<Tagged>((message) =>
    "content" in message ? message.content.filter((part) => part.type !== "text") : message,
  );
}

function tracedMessages(
  prompts: object,
  prompt: string | object,
  inputs: object | undefined,
  options: CallOptions | undefined,
  { keepsDropped }: { keepsDropped: boolean },
): TracedMessages {
  return libraryOf(prompts).run(
    (wasm, id, call) => {
      const messages: TracedMessages["messages"] = (call.messages = []);
      const [meta, tags, losses, droppedMarks, ...pieces] = wasm.traceMessages(
        id,
        describe(call.rows, 0, prompt),
        describe(call.rows, 1, inputs),
        describeArgument(call.rows, 3),
        keepsDropped,
      );
      textPartsOf(messages).forEach((part, index) => (part.pieces = pieces[index]));
      taggedIn(messages).forEach((tagged, index) => {
        tagged.source = tags[index];
        const [dropped, tokens] = losses[index] ?? [];
        if (typeof dropped === "number") Object.assign(tagged, { dropped, tokens });
      });
      for (const [[index, part], cacheDropped] of droppedMarks) {
        const message = messages[index]!;
        Object.assign("content" in message ? message.content[part]! : message, { cacheDropped });
      }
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
): TracedMessages {
  return tracedMessages(prompts, prompt, inputs, options, { keepsDropped: false });
}

/** Like `traceMessages`, but what `maxTokens` drops is left in place, and marked `dropped`. */
export function traceBudget<S extends Signatures>(
  prompts: Prompts<S>,
  prompt: string | object,
  inputs: object | undefined,
  options: CallOptions,
): TracedMessages {
  return tracedMessages(prompts, prompt, inputs, options, { keepsDropped: true });
}
