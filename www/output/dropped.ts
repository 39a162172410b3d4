// Where the output says what a budget has dropped.

import type { Droppable, TracedMessages } from "../../pkg-template/tools/types.js";

type Message = TracedMessages["messages"][number];

export function isDropped({ dropped }: Droppable): boolean {
  return dropped !== undefined;
}

/** Its history entry, or its pieces and media. */
export function droppablesIn(message: Message): Droppable[] {
  if ("raw" in message) return [message];
  return message.content.flatMap<Droppable>((part) => (part.type === "text" ? part.pieces : part));
}

/** The tokens that each block lost, by the last piece or history entry that it lost. */
export function tokensLost({ messages, dropped = [] }: TracedMessages): Map<Droppable, number> {
  const lastOfBlock = new Map<number, Droppable>();
  for (const droppable of messages.flatMap(droppablesIn)) {
    const isVisible = "raw" in droppable || ("text" in droppable && String(droppable.text).trim() !== "");
    if (droppable.dropped !== undefined && isVisible) lastOfBlock.set(droppable.dropped, droppable);
  }
  return new Map([...lastOfBlock].map(([block, last]) => [last, dropped[block]!.tokens]));
}
