// The text of a message, as the page shows and counts it.

import { isJsonObject, toJson } from "../../pkg-template/project/json-values.js";
import type { TracedMessage } from "../worker/protocol.js";

/** The text of a history entry that is nothing more than a role and a string. */
export function plainContentOf(raw: unknown): string | undefined {
  const isPlain = isJsonObject(raw) && Object.keys(raw).length === 2 && typeof raw.content === "string";
  return isPlain ? (raw.content as string) : undefined;
}

export function textIn(message: TracedMessage): string {
  if ("raw" in message) return plainContentOf(message.raw) ?? toJson(message.raw);
  return message.content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** In code points. */
export function charactersIn(text: string): number {
  return text.length - (text.match(/[\uD800-\uDBFF]/g)?.length ?? 0);
}
