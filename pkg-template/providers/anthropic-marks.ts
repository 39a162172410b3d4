// Anthropic's rules for the cache marks of a request, whichever SDK sends it: at most four, and none with a
// short lifetime before one with a long one.

import type { CacheMark } from "../messages.js";
import { fieldsOf, isBlock, type Block } from "./blocks.js";

export const MOST_MARKS = 4;

export type CacheControl = { type: "ephemeral"; ttl?: "1h" };

/** Where an SDK keeps the mark of a message or a block. */
export interface MarkPlace {
  read(holder: Block): unknown;
  /** Returns a copy that has this mark, or none. */
  write(holder: Block, mark: Block | undefined): Block;
}

/** The fields that lead from a request to its blocks, in the order that Anthropic reads them. */
const NESTING = ["system", "messages", "content", "source", "output"];

/** Only this type of the AI SDK's tool outputs holds blocks. The `value` of any other is the tool's data. */
const CONTENT_NESTING = [...NESTING, "value"];

/** The marks that came from a template, which give way to the caller's own. */
const templateMarks = new WeakSet<object>();

/** Anthropic's mark for a template's. */
export function cacheControlOf({ cacheTtl }: CacheMark): CacheControl {
  const mark: CacheControl = { type: "ephemeral", ...(cacheTtl && { ttl: cacheTtl }) };
  templateMarks.add(mark);
  return mark;
}

/** The marks of a request, a message or a block, in order. */
export function marksIn(holder: unknown, place: MarkPlace): Block[] {
  const marks: Block[] = [];
  mapMarks(holder, place, (mark) => {
    marks.push(mark);
    return mark;
  });
  return marks;
}

/**
 * Drops the template's marks that are too many, and gives an hour to each mark before a one-hour mark. That
 * costs nothing, because the later mark has the same text kept for an hour. `count` is how many marks are left.
 */
export function fitMarks<Request>(request: Request, place: MarkPlace): { request: Request; count: number } {
  const marks = marksIn(request, place);
  if (marks.length <= 1) return { request, count: marks.length };
  const droppable = marks.filter((mark) => templateMarks.has(mark));
  // The last caches the most, the last long one lasts longest, and the first is shared by the most requests.
  const best = [droppable.at(-1), droppable.findLast(isLong), droppable[0]];
  const ranked = [...new Set([...best, ...droppable.toReversed()])].filter(isBlock);
  const room = Math.max(0, MOST_MARKS - (marks.length - droppable.length));
  const dropped = new Set(ranked.slice(room));
  const lastLong = marks.findLastIndex((mark) => isLong(mark) && !dropped.has(mark));

  let seen = 0;
  const fitted = mapMarks(request, place, (mark) => {
    const isTooShort = seen++ < lastLong && !isLong(mark);
    if (dropped.has(mark)) return undefined;
    return isTooShort ? { ...mark, ttl: "1h" } : mark;
  });
  return { request: fitted as Request, count: marks.length - dropped.size };
}

function isLong(mark: Block): boolean {
  return mark.ttl === "1h";
}

/** Replaces each mark, and copies only what holds one that changed. */
function mapMarks(value: unknown, place: MarkPlace, change: (mark: Block) => Block | undefined): unknown {
  if (Array.isArray(value)) {
    const items = value.map((item) => mapMarks(item, place, change));
    return items.some((item, index) => item !== value[index]) ? items : value;
  }
  if (!isBlock(value)) return value;

  let holder = value;
  for (const field of value.type === "content" ? CONTENT_NESTING : NESTING) {
    const inner = mapMarks(value[field], place, change);
    if (inner !== value[field]) holder = { ...fieldsOf(holder), [field]: inner };
  }
  const mark = place.read(holder);
  if (!isBlock(mark)) return holder;
  const changed = change(mark);
  return changed === mark ? holder : place.write(fieldsOf(holder), changed);
}
