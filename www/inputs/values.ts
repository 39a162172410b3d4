// From what is typed in the form to the value that it means.

import { exactNumber } from "../../pkg-template/project/json-values.js";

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
  const shown = asShown(original);
  const shorter = Math.min(shown.length, edited.length);
  let [before, after] = [0, 0];
  while (before < shorter && shown[before] === edited[before]) before++;
  while (before + after < shorter && shown.at(-1 - after) === edited.at(-1 - after)) after++;

  const characters = original.match(CHARACTER)!;
  const ending = /\r?\n/.exec(original)?.[0] ?? "\n";
  const typed = edited.slice(before, edited.length - after).replaceAll("\n", ending);
  return characters.slice(0, before).join("") + typed + characters.slice(shown.length - after).join("");
}
