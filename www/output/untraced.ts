import type { Part, RenderedMessages } from "../../pkg-template/messages.js";
import type { Piece, TracedMessages } from "../../pkg-template/tools/types.js";

/** The messages as `renderMessages` would have returned them. */
export function untraced({ messages, meta }: TracedMessages): RenderedMessages<unknown> {
  const plain = (part: Part & { pieces?: Piece[] }): Part => {
    const copy = { ...part };
    delete copy.pieces;
    return copy;
  };
  return {
    messages: messages.map((message) =>
      "content" in message ? { ...message, content: message.content.map(plain) } : message,
    ),
    meta,
  };
}
