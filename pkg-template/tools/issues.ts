// What a schema found wrong. Its messages may quote values, so only the tools show them, and never a render.

import type { Issue } from "../engine/schemas.js";

function lineOf({ path = [], message }: Issue): string {
  const keys = Array.from(path, (segment) => (typeof segment === "object" ? segment.key : segment));
  const steps = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return steps.length === 0 ? message : `${steps.join("").replace(/^\./, "")}: ${message}`;
}

/**
 * What a template error's `message` leaves to its `cause`: a line for each issue that a schema found, or what the
 * schema threw.
 */
export function causeLines({ message, cause }: { message: string; cause?: unknown }): string[] {
  if (Array.isArray(cause) && cause.every((issue) => typeof issue?.message === "string"))
    return Array.from(cause, lineOf);
  const thrown: unknown = typeof cause === "string" ? cause : Object(cause).message;
  const line = typeof thrown === "string" ? thrown.trim().split("\n")[0]! : "";
  return message.includes(line) ? [] : [line];
}
