// From what is typed in the form to the value that it means.

import { exactNumber } from "../../pkg-template/project/json-values.js";
import { changeBetween } from "../text-change.js";

const DECIMAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;
/** One character as a text box counts them. */
const CHARACTER = /\r\n|[^]/g;

export function isNumber(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** What a number's box holds. Text that is no number stays text, so that `19,99` is never taken for 19. */
export function numberOrText(text: string): number | bigint | string | null {
  if (text.trim() === "") return null;
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? exactNumber(text) : text;
}

/** A text box turns every line ending into `\n`. */
export function asShown(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Makes in `original` the one edit that turned its text box into `edited`, so that it keeps its line endings. */
export function withEdit(original: string, edited: string): string {
  if (!original.includes("\r")) return edited;
  const { from, to, insert } = changeBetween(asShown(original), edited);
  const characters = original.match(CHARACTER)!;
  const ending = /\r?\n/.exec(original)?.[0] ?? "\n";
  return characters.slice(0, from).join("") + insert.replaceAll("\n", ending) + characters.slice(to).join("");
}
