import type { Unsaved } from "../project/reader.js";
import { Refusal } from "./refusal.js";

function isUnsaved(file: unknown): file is Unsaved {
  const { root, path, text } = Object(file) as Record<string, unknown>;
  return Number.isInteger(root) && typeof path === "string" && typeof text === "string";
}

/** The edits that a request's body tells of. */
export function unsavedIn(body: unknown): Unsaved[] {
  const { unsaved = [] } = Object(body) as Record<string, unknown>;
  if (Array.isArray(unsaved) && unsaved.every(isUnsaved)) return unsaved;
  throw new Refusal(400, "An unsaved file needs a root, a path and a text");
}
