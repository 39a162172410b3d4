// `traceBudget` leaves dropped text in place, but not the `cache` tags that go with it. This puts them back,
// from a render with no budget.

import { textOf } from "../../pkg-template/changes/transcript.js";
import type { TracedMessages } from "../../pkg-template/tools/types.js";
import type { Marked, TracedMessage } from "./protocol.js";

type Part = Extract<TracedMessage, { content: unknown }>["content"][number];

/** Whitespace does not count, since a mark moves to before it, and may cause it to be trimmed. */
function sizeOf(part: { text: string } | { url: string }): number {
  return "text" in part ? part.text.replace(/\s/g, "").length : 1;
}

function asDropped({ cacheTtl }: Marked): Marked {
  return { cache: true, cacheTtl, cacheDropped: true };
}

/** The marks of a message, by the size of what comes before each. */
function marksIn(parts: readonly Part[]): Map<number, Marked> {
  const marks = new Map<number, Marked>();
  let size = 0;
  for (const part of parts) {
    size += sizeOf(part);
    if (part.cache) marks.set(size, part);
  }
  return marks;
}

/** Ends a part at each mark that only `whole` has. */
function withMarksOf(whole: readonly Part[], parts: readonly Part[]): Part[] {
  const dropped = marksIn(whole);
  for (const place of marksIn(parts).keys()) dropped.delete(place);
  let size = 0;
  function markAfter(content: Parameters<typeof sizeOf>[0]): Marked | undefined {
    size += sizeOf(content);
    const mark = dropped.get(size);
    dropped.delete(size);
    return mark && asDropped(mark);
  }

  return parts.flatMap((part): Part[] => {
    if (part.type !== "text") return [{ ...part, ...markAfter(part) }];
    const split: Part[] = [];
    let start = 0;
    for (const [index, piece] of part.pieces.entries()) {
      const mark = markAfter(piece);
      if (!mark && index < part.pieces.length - 1) continue;
      const pieces = part.pieces.slice(start, index + 1);
      split.push({ ...part, ...mark, pieces, text: textOf(pieces) });
      start = index + 1;
    }
    return split;
  });
}

export function withDroppedMarks(uncut: TracedMessages, whole: TracedMessages): TracedMessages {
  const messages = uncut.messages.map((message, index) => {
    const other = whole.messages[index];
    if (other && "content" in message && "content" in other)
      return { ...message, content: withMarksOf(other.content, message.content) };
    const isDropped = other && "raw" in message && "raw" in other && other.cache && !message.cache;
    return isDropped ? { ...message, ...asDropped(other) } : message;
  });
  return { ...uncut, messages };
}
