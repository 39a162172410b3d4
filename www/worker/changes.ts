import { diffWordsWithSpace, structuredPatch } from "diff";
import type { ChangedLine } from "./protocol.js";

/** Comparing is quadratic at worst, so past this many edits the texts count as wholly different. */
const MOST_EDITS = 1000;
const KINDS: Record<string, ChangedLine["kind"]> = { " ": "same", "+": "added", "-": "removed" };

function line(kind: ChangedLine["kind"], text: string): ChangedLine {
  return { kind, words: [{ text, changed: false }] };
}

/** Marks the words that differ, where a line is replaced by one that is mostly the same. */
function markWords(lines: ChangedLine[]): ChangedLine[] {
  const kinds = lines.map(({ kind }) => kind[0]).join("");
  for (const { 1: removed = "", 2: added = "", index } of kinds.matchAll(/(r+)(a*)/g)) {
    for (let at = index; at < index + Math.min(removed.length, added.length); at++) {
      const [before, after] = [lines[at]!, lines[at + removed.length]!];
      const words = diffWordsWithSpace(before.words[0]!.text, after.words[0]!.text, { maxEditLength: 100 });
      const kept = words
        ?.filter((word) => !word.added && !word.removed)
        .map(({ value }) => value)
        .join("");
      if (!words || kept!.length * 2 < before.words[0]!.text.length) continue;
      before.words = words.filter((w) => !w.added).map((w) => ({ text: w.value, changed: w.removed }));
      after.words = words.filter((w) => !w.removed).map((w) => ({ text: w.value, changed: w.added }));
    }
  }
  return lines;
}

/** The lines that differ, in groups, each with the lines around it. */
export function hunksBetween(before: string, after: string): ChangedLine[][] {
  const ended = (text: string) => text && `${text}\n`;
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const patch = structuredPatch("", "", ended(before), ended(after), "", "", options);
  if (patch) {
    return patch.hunks.map(({ lines }) =>
      markWords(lines.map((text) => line(KINDS[text[0]!]!, text.slice(1)))),
    );
  }
  const all = (kind: ChangedLine["kind"], text: string) => text.split("\n").map((text) => line(kind, text));
  return [[...all("removed", before), ...all("added", after)]];
}
