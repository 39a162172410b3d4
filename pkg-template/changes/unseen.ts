// The edits to a source whose effect no render shows, for `diff` and the preview.

import type { SeenSource } from "./coverage.js";
import { hunksBetween, replacements, wordsOf, type ChangedLine, type Hunk, type Word } from "./hunks.js";

export function linesOf({ text }: SeenSource): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** The lines of a run in which a changed word is not seen. */
function unseenAmong(lines: ChangedLine[], words: Word[], source: SeenSource): ChangedLine[] {
  if (lines.length === 0) return [];
  const unseen = new Set<ChangedLine>();
  let [index, offset] = [0, source.offsetOf(lines[0]!.number)];
  for (const { text, changed } of words) {
    for (const part of text.split(/(?<=\n)/)) {
      if (changed && !source.isSeen(offset, offset + part.length)) unseen.add(lines[index]!);
      offset += part.length;
      if (part.endsWith("\n")) index++;
    }
  }
  return [...unseen];
}

function placeOf(lines: ChangedLine[]): string {
  const added = lines.find(({ kind }) => kind === "added");
  return added ? `line ${added.number}` : `old line ${lines[0]!.number}`;
}

/** Each run of edited lines that the renders do not show at work. */
export function unseenEdits(before: SeenSource, after: SeenSource): Hunk[] {
  const joined = (lines: ChangedLine[]): string => lines.map(({ text }) => `${text}\n`).join("");
  const runs = hunksBetween(linesOf(before), linesOf(after)).flatMap(({ lines }) => replacements(lines));
  return runs.flatMap(([removed, added]) => {
    const [oldWords, newWords] = wordsOf(joined(removed), joined(added));
    const unseen = new Set([
      ...unseenAmong(removed, oldWords, before),
      ...unseenAmong(added, newWords, after),
    ]);
    // An edited line makes sense only beside its other version.
    const isWanted = (line: ChangedLine, index: number): boolean =>
      removed.length === added.length
        ? unseen.has(removed[index]!) || unseen.has(added[index]!)
        : unseen.has(line);
    const lines = [...removed.filter(isWanted), ...added.filter(isWanted)];
    return lines.length > 0 ? { place: placeOf(lines), lines } : [];
  });
}
