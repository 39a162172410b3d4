import type { CacheMark, HistoryMessage, Message, Part, RenderedMessages } from "../pkg-template/messages.js";
import { toJson } from "../pkg-template/project/json-values.js";
import type { Piece, TracedMessages } from "../pkg-template/tools/types.js";

type Messages = readonly (Message | HistoryMessage)[];

function mark(text: string): Piece {
  return { text, kind: "code" };
}

function cacheMark({ cache, cacheTtl }: CacheMark): Piece[] {
  return cache ? [mark(cacheTtl ? `\n[cache] ${cacheTtl}` : "\n[cache]")] : [];
}

function piecesOf(part: Part & { pieces?: Piece[] }): Piece[] {
  if (part.type === "text") return part.pieces ?? [{ text: part.text, kind: "template" }];
  return [mark(`\n[${part.mediaType ?? "media"}] `), { text: part.url, kind: "data" }, mark("\n")];
}

function bodyOf(message: Message | HistoryMessage): Piece[] {
  if ("content" in message) return message.content.flatMap((part) => [...piecesOf(part), ...cacheMark(part)]);
  return [{ text: toJson(message.raw, 2), kind: "data" }, ...cacheMark(message)];
}

/** Messages as one text, with their roles, cache marks and media in brackets. */
export function transcriptPieces(messages: Messages): Piece[] {
  return messages.flatMap((message, index) => [
    mark(`${index > 0 ? "\n\n" : ""}[${message.role}]\n`),
    ...bodyOf(message),
  ]);
}

export function transcript(messages: Messages): string {
  return transcriptPieces(messages)
    .map(({ text }) => text)
    .join("");
}

/** What `renderMessages` would have returned. */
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
