// Reading history entries, which are the caller's own objects and may have any form.

/** A piece of a history entry's content, in whichever SDK's format the caller uses. */
export type Block = Record<string, unknown>;

/** Whether this is a text block with nothing but whitespace. */
export function isBlankText(block: unknown): boolean {
  return isBlock(block) && typeof block.text === "string" && trimEnd(block.text) === "";
}

/** Removes Unicode's whitespace, of which JavaScript's own `trimEnd` leaves U+0085. */
export function trimEnd(text: string): string {
  let end = text.length;
  while (/[\s\x85]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** A copy of the fields that an SDK would send. An ORM's object has them in its `toJSON`, and not as its own. */
export function fieldsOf<Value>(value: Value): Value & Block {
  const sent: unknown = isBlock(value) && typeof value.toJSON === "function" ? value.toJSON() : value;
  return (isBlock(sent) ? { ...sent } : {}) as Value & Block;
}

export function isBlock(value: unknown): value is Block {
  return typeof value === "object" && value !== null;
}
