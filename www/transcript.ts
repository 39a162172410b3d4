import type { HistoryMessage, Message, Part, RenderedMessages } from "../pkg-template/messages.js";
import type { TracedMessages } from "../pkg-template/tools/types.js";

const CACHE = "\n[cache]";

function partText(part: Part): string {
  const text = part.type === "text" ? part.text : `\n[media ${part.mediaType ?? ""}] ${part.url}\n`;
  return part.cache ? text + CACHE : text;
}

function bodyOf(message: Message | HistoryMessage): string {
  if ("content" in message) return message.content.map(partText).join("").trimEnd();
  return JSON.stringify(message.raw, null, 2) + (message.cache ? CACHE : "");
}

/** Messages as one text, for reading, copying and comparing. */
export function transcript(messages: readonly (Message | HistoryMessage)[]): string {
  return messages.map((message) => `[${message.role}]\n${bodyOf(message)}`).join("\n\n");
}

/** What `renderMessages` would have returned. */
export function untraced({ messages, meta }: TracedMessages): RenderedMessages<unknown> {
  const plain = (part: Part): Part =>
    part.type === "text" ? { type: "text", text: part.text, ...(part.cache && { cache: true }) } : part;
  return {
    messages: messages.map((message) =>
      "content" in message ? { ...message, content: message.content.map(plain) } : message,
    ),
    meta,
  };
}
