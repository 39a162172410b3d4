// What `diff` and the process of one side say to each other.

import { deserialize, serialize } from "node:v8";
import type { Renderer } from "./renderer.js";
import type { Setting } from "./watch.js";

export type Answer<Method extends keyof Renderer> = Awaited<ReturnType<Renderer[Method]>>;

/** A `Renderer`, wherever it runs. It answers in the order of the questions. */
export interface Side {
  ask<Method extends keyof Renderer>(
    method: Method,
    ...parameters: Parameters<Renderer[Method]>
  ): Promise<Answer<Method>>;
  end(): Promise<void>;
}

export interface Question {
  method: keyof Renderer;
  parameters: unknown[];
}

export interface Request {
  questions: Question[];
  /** The first request has it. */
  setting: Setting | undefined;
}

/** If one question of a request fails, they all do. */
export type Reply = { answers: unknown[] } | { refusal: string } | { fault: string };

/** The config's packages may use the channel too, so ours are marked. */
const MARK = "promptree:";

/** Every runtime's channel carries text, but JSON would lose a BigInt, a Date or a Map. */
export function packed(message: Request | Reply): string {
  return MARK + serialize(message).toString("base64");
}

export function unpacked<T extends Request | Reply>(message: unknown): T | undefined {
  if (typeof message !== "string" || !message.startsWith(MARK)) return undefined;
  return deserialize(Buffer.from(message.slice(MARK.length), "base64"));
}
