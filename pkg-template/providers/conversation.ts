import type { HistoryMessage, Message, Part, RenderedMessages } from "../messages.js";
import { mediaError } from "./media.js";

export type Messages<Raw> = RenderedMessages<Raw>["messages"];

/** A message that a template wrote, other than the system prompt. */
export interface Turn extends Message {
  role: "user" | "assistant";
}

/** Separates the system prompt, which is empty if there is none, from what follows it. */
export function splitSystem<Raw>(messages: Messages<Raw>) {
  const system: Part[] = [];
  const turns: (Turn | HistoryMessage<Raw>)[] = [];
  for (const message of messages) {
    if ("raw" in message) turns.push(message);
    else if (message.role === "system") system.push(...message.content);
    else turns.push({ role: message.role, content: message.content });
  }
  return { system, turns };
}

/** The text of a part outside a user message, where media is an error. */
export function textOf(part: Part, api: string): string {
  if (part.type === "media") throw mediaError(api, "media outside a user message");
  return part.text;
}

/** Parts keep the whitespace between them, so nothing is added. */
export function joinText(parts: Part[], api: string): string {
  return parts.map((part) => textOf(part, api)).join("");
}

/** A bare string where that loses nothing, else each part converted. */
export function simplestContent<Block>(parts: Part[], convert: (part: Part) => Block): string | Block[] {
  const [first] = parts;
  return parts.length === 1 && first?.type === "text" && !first.cache ? first.text : parts.map(convert);
}
