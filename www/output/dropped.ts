// Where the output says what a budget has dropped.

import type { Droppable, TracedMessages } from "../../pkg-template/tools/types.js";
import type { TracedMessage } from "../worker/protocol.js";

export function isDropped({ dropped }: Droppable): boolean {
  return dropped !== undefined;
}

/** What a budget could drop from a message: a history entry as a whole, or else each piece and each media part. */
export function droppablesIn(message: TracedMessage): Droppable[] {
  if ("raw" in message) return [message];
  return message.content.flatMap<Droppable>((part) => (part.type === "text" ? part.pieces : part));
}

/** The tokens of each dropped block's text, by the piece that ends it. A history entry has its own. */
export function tokensLost({ messages, dropped = [] }: TracedMessages): Map<Droppable, number> {
  const tokens = dropped.map((block) => block.tokens);
  const lastPieces = new Map<number, Droppable>();
  for (const message of messages) {
    if ("raw" in message) {
      if (message.dropped !== undefined) tokens[message.dropped]! -= message.tokens!;
      continue;
    }
    for (const piece of message.content.flatMap((part) => (part.type === "text" ? part.pieces : []))) {
      if (piece.dropped !== undefined && piece.text.trim()) lastPieces.set(piece.dropped, piece);
    }
  }
  return new Map([...lastPieces].map(([block, piece]) => [piece, tokens[block]!]));
}
