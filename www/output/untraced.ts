import type { RenderedMessages } from "../../pkg-template/messages.js";
import type { TracedMessages } from "../../pkg-template/tools/types.js";

function plain<Traced extends object>(traced: Traced): Traced {
  const copy: Traced & { pieces?: unknown; source?: unknown } = { ...traced };
  delete copy.pieces;
  delete copy.source;
  return copy;
}

/** The messages as `renderMessages` would have returned them. */
export function untraced({ messages, meta }: TracedMessages): RenderedMessages<unknown> {
  return {
    messages: messages.map((message) =>
      "content" in message ? { ...message, content: message.content.map(plain) } : plain(message),
    ),
    meta,
  };
}
