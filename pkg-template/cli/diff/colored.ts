// Changes for a terminal.

import { diffWordsWithSpace } from "diff";
import { resultColors as colors } from "../terminal.js";
import type { Change } from "./compare.js";

const MOST_WORD_EDITS = 200;

/** A control character would be invisible, or would steer the terminal. */
function visible(text: string): string {
  return text.replace(
    /(?![\t\n])\p{Cc}/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

/** A prompt's line is often a whole paragraph, so the words that `other` lacks are marked. */
function withMarkedWords(line: string, other: string | undefined): string {
  if (other === undefined || !colors.isColorSupported) return line;
  const words = diffWordsWithSpace(other.slice(1), line.slice(1), { maxEditLength: MOST_WORD_EDITS });
  const own = words?.filter(({ removed }) => !removed);
  return own
    ? line[0] + own.map(({ value, added }) => (added ? colors.inverse(value) : value)).join("")
    : line;
}

/** By a line's index, the line that replaces it or that it replaces, where as many were added as removed. */
function counterparts(lines: string[]): Map<number, string> {
  const pairs = new Map<number, string>();
  const signs = lines.map((line) => line[0]).join("");
  for (const { index, 1: removed = "", 2: added = "" } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++) {
      pairs.set(at, lines[at + removed.length]!).set(at + removed.length, lines[at]!);
    }
  }
  return pairs;
}

export function asColored({ name, label, status, error, lines }: Change): string {
  const title = `${name}${label === undefined ? "" : ` with ${JSON.stringify(label)}`}: ${status}`;
  const shownLines = lines.map(visible);
  const pairs = counterparts(shownLines);
  const body = shownLines.map((line, index) => {
    const color = { "+": colors.green, "-": colors.red, "@": colors.cyan }[line[0]!] ?? String;
    return color(withMarkedWords(line, pairs.get(index)));
  });
  return [colors.bold(visible(title)), ...(error ? [colors.yellow(visible(error))] : []), ...body].join("\n");
}
