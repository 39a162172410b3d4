// How two texts differ, line by line and word by word, for `diff` and the preview.

import { diffWordsWithSpace, structuredPatch } from "diff";

export interface Word {
  text: string;
  changed: boolean;
}

export interface ChangedLine {
  kind: "same" | "added" | "removed";
  /** From 1. A removed line's is in the old text, and any other's in the new. */
  number: number;
  text: string;
  /** The same text. A prompt's line is often a whole paragraph, so the words that differ are marked. */
  words: Word[];
}

export interface Hunk {
  /** Where the lines are, as in `-1,3 +1,4`. */
  place: string;
  lines: ChangedLine[];
  /** Whether there were too many edits to compare, so that it holds all of both texts. */
  gaveUp?: boolean;
}

/** Comparing is quadratic at worst, so past this many edits two texts count as wholly different. */
const MOST_LINE_EDITS = 2000;
const MOST_WORD_EDITS = 200;

const KINDS: Readonly<Record<string, ChangedLine["kind"]>> = { " ": "same", "+": "added", "-": "removed" };

/** Each of two texts, split into what it shares with the other and what it does not. */
export function wordsOf(before: string, after: string): [Word[], Word[]] {
  const words = diffWordsWithSpace(before, after, { maxEditLength: MOST_WORD_EDITS });
  if (!words) return [[{ text: before, changed: true }], [{ text: after, changed: true }]];
  return [
    words.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, changed: removed })),
    words.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, changed: added })),
  ];
}

/** Each run of changed lines: those that were removed, and those that took their place. */
export function replacements(lines: ChangedLine[]): [ChangedLine[], ChangedLine[]][] {
  const initials = lines.map(({ kind }) => kind[0]).join("");
  return [...initials.matchAll(/(?=[ra])(r*)a*/g)].map(({ 0: run, 1: removed = "", index }) => [
    lines.slice(index, index + removed.length),
    lines.slice(index + removed.length, index + run.length),
  ]);
}

/** Marks help only where a good part of the line stays. */
function markWords(before: ChangedLine, after: ChangedLine): void {
  const words = wordsOf(before.text, after.text);
  const kept = words[0].reduce((sum, { text, changed }) => (changed ? sum : sum + text.length), 0);
  if (kept * 3 >= before.text.length) [before.words, after.words] = words;
}

/** The lines that differ, in groups, each with the lines around it. */
export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] {
  const joined = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");
  const options = { context: 3, maxEditLength: MOST_LINE_EDITS };
  const patch = structuredPatch("", "", joined(before), joined(after), "", "", options);
  const hunks = patch?.hunks ?? [
    {
      oldStart: 1,
      oldLines: before.length,
      newStart: 1,
      newLines: after.length,
      lines: [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)],
    },
  ];
  return hunks.map(({ oldStart, oldLines, newStart, newLines, lines: signed }) => {
    let [oldNumber, newNumber] = [oldStart - 1, newStart - 1];
    const lines = signed.map((line): ChangedLine => {
      const [kind, text] = [KINDS[line[0]!]!, line.slice(1)];
      if (kind !== "added") oldNumber++;
      if (kind !== "removed") newNumber++;
      const number = kind === "removed" ? oldNumber : newNumber;
      return { kind, number, text, words: [{ text, changed: false }] };
    });
    for (const [removed, added] of replacements(lines)) {
      removed.slice(0, added.length).forEach((line, index) => markWords(line, added[index]!));
    }
    return {
      place: `-${oldStart},${oldLines} +${newStart},${newLines}`,
      lines,
      ...(!patch && { gaveUp: true }),
    };
  });
}
