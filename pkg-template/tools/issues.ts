// What a schema found wrong. Its messages may quote values, so only the tools show them, and never a render.

import type { Issue } from "../engine/schemas.js";

function lineOf({ path = [], message }: Issue): string {
  const keys = Array.from(path, (segment) => (typeof segment === "object" ? segment.key : segment));
  const steps = keys.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return steps.length === 0 ? message : `${steps.join("").replace(/^\./, "")}: ${message}`;
}

/** A line for each issue, if an error's `cause` is a schema's list of them. */
export function issueLines(cause: unknown): string[] {
  const isIssues = Array.isArray(cause) && cause.every((issue) => typeof issue?.message === "string");
  return isIssues ? Array.from(cause, lineOf) : [];
}
