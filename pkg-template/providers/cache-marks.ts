// Sending a template's cache marks, or leaving them out.

import type { Part } from "../messages.js";
import { fieldsOf, isBlankText, isBlock, type Block } from "./blocks.js";
import type { Messages } from "./conversation.js";

export interface CacheOptions {
  /**
   * Send cache marks to OpenAI as explicit breakpoints. Off by default, because only GPT-5.6 and later
   * models support them, and a model that does not may refuse the request.
   */
  cacheBreakpoints?: boolean;
}

/** The fields that make an OpenAI content part end a cached prefix. */
export const BREAKPOINT = { prompt_cache_breakpoint: { mode: "explicit" } } as const;

export type Breakpoint = Partial<typeof BREAKPOINT>;

/** Removes the marks and rejoins the text that they divided. */
export function withoutCacheMarks<Raw>(messages: Messages<Raw>): Messages<Raw> {
  return messages.map((message) =>
    "raw" in message
      ? { role: message.role, raw: message.raw }
      : { role: message.role, content: rejoin(message.content) },
  );
}

function rejoin(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const previous = joined.at(-1);
    if (part.type === "text" && previous?.type === "text") previous.text += part.text;
    else joined.push({ ...part, cache: undefined });
  }
  return joined;
}

/** How one API marks a history entry. */
export interface Marking {
  /** The entry's property that holds a string or a list of blocks. */
  field: string;
  /** The `type` of the block that a string becomes. */
  textType: string;
  canMark(block: Block): boolean;
  /** Returns a marked copy. */
  mark(block: Block): Block;
}

/** A copy of a history entry, marked on the last block that allows it; the entry itself if none does. */
export function markEntry<Raw>(entry: Raw, { field, textType, canMark, mark }: Marking): Raw {
  const content = isBlock(entry) ? entry[field] : undefined;
  const blocks: unknown = typeof content === "string" ? [{ type: textType, text: content }] : content;
  if (!Array.isArray(blocks)) return entry;

  const last = blocks.findLastIndex((block) => isBlock(block) && !isBlankText(block) && canMark(block));
  if (last < 0) return entry;
  return { ...fieldsOf(entry), [field]: blocks.with(last, mark(fieldsOf(blocks[last]))) };
}
