// What `diff` and the process of one side say to each other.

import { deserialize, serialize } from "node:v8";
import type { Renderer, Setting } from "./renderer.js";

export interface Question {
  method: keyof Renderer;
  parameters: unknown[];
  /** The first question has it. */
  setting?: Setting;
}

export type Answer = { value: unknown } | { refusal: string } | { fault: string };

/** The config's packages may use the channel too, so ours are marked. */
const MARK = "promptree:";

/** Every runtime's channel carries text, but JSON would lose a BigInt, a Date or a Map. */
export function packed(message: Question | Answer): string {
  return MARK + serialize(message).toString("base64");
}

export function unpacked<T extends Question | Answer>(message: unknown): T | undefined {
  if (typeof message !== "string" || !message.startsWith(MARK)) return undefined;
  return deserialize(Buffer.from(message.slice(MARK.length), "base64"));
}
