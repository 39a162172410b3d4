// A render as one text, with roles, cache marks and media in brackets, for `diff` and the preview.

import type { CacheMark, HistoryMessage, Message, Part, RenderedMessages } from "../messages.js";
import { toJson } from "../project/json-values.js";
import type { Piece, Span } from "../tools/types.js";

/** What starts on a line of its own: a mark in brackets, or some text. */
type Block = Piece | Piece[];

/** What a trace adds. */
interface Traced {
  pieces?: Piece[];
  source?: Span;
}

const LOOKS_LIKE_A_MARK = /^\\*\[(system|user|assistant|meta|history|media|cache)\]/;

function code(text: string, source?: Span): Piece {
  return { text, kind: "code", ...(source && { source }) };
}

function cacheBlocks({ cache, cacheTtl }: CacheMark): Block[] {
  return cache ? [code(cacheTtl ? `[cache] ${cacheTtl}` : "[cache]")] : [];
}

function blockOf(part: Part & Traced): Block {
  if (part.type === "text") return part.pieces ?? [{ text: part.text, kind: "template" }];
  return code(`[media] ${part.url} ${part.mediaType ?? ""}`.trimEnd(), part.source);
}

function blocksOf(message: Message | (HistoryMessage & Traced)): Block[] {
  if ("raw" in message) {
    const entry: Piece = { ...code(toJson(message.raw, 2), message.source), kind: "data" };
    return [code(`[history] ${message.role}`), [entry], ...cacheBlocks(message)];
  }
  return [
    code(`[${message.role}]`),
    ...message.content.flatMap((part) => [blockOf(part), ...cacheBlocks(part)]),
  ];
}

export function textOf(pieces: readonly Piece[]): string {
  return pieces.map(({ text }) => text).join("");
}

/** For reading, with an empty line between messages. Traced text keeps its sources. */
export function transcriptPieces(messages: RenderedMessages<unknown>["messages"]): Piece[] {
  const onNewLine = (block: Block): Piece[] => [code("\n"), block].flat();
  return messages.flatMap((message) => [code("\n"), ...blocksOf(message).flatMap(onNewLine)]).slice(2);
}

/** For comparing. `meta` is included, since a new `model` changes a request as much as new text does. */
export function transcriptLines({ messages, meta }: RenderedMessages<unknown>): string[] {
  const settings = Object.entries(meta).map(([key, value]) => `${key}: ${toJson(value)}`);
  const escaped = (line: string): string => (LOOKS_LIKE_A_MARK.test(line) ? `\\${line}` : line);
  const lines = messages
    .flatMap(blocksOf)
    .flatMap((block) => (Array.isArray(block) ? textOf(block).split("\n").map(escaped) : [block.text]));
  return settings.length > 0 ? ["[meta]", ...settings, ...lines] : lines;
}
