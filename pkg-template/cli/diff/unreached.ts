// The changed source lines whose effect no render shows.

import { join } from "node:path";
import {
  hunksBetween,
  replacements,
  wordsOf,
  type ChangedLine,
  type Hunk,
  type Word,
} from "../../changes/hunks.js";
import { shown } from "../../node/files.js";
import { outline } from "../../tools/index.js";
import type { FileRef, OutlineFile } from "../../tools/types.js";
import type { Change } from "./change.js";
import { SeenSource, type Coverage } from "./coverage.js";
import { meaningOf, wordsInTags } from "./fingerprint.js";

function linesOf({ text }: SeenSource): string[] {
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

function unseenEdits(before: SeenSource, after: SeenSource): ChangedLine[][] {
  const joined = (lines: ChangedLine[]): string => lines.map(({ text }) => `${text}\n`).join("");
  const runs = hunksBetween(linesOf(before), linesOf(after)).flatMap(({ lines }) => replacements(lines));
  return runs.map(([removed, added]) => {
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
    return [...removed.filter(isWanted), ...added.filter(isWanted)];
  });
}

/** Lines that may be as they were, but use a global or a filter that is not. */
function unseenUses(source: SeenSource, hasNewMeaning: (word: string) => boolean): ChangedLine[] {
  const numbers = wordsInTags(source.text)
    .filter(({ word, offset }) => hasNewMeaning(word) && !source.isSeen(offset, offset + word.length))
    .map(({ offset }) => source.text.slice(0, offset).split("\n").length);
  return [...new Set(numbers)].map((number) => {
    const text = linesOf(source)[number - 1]!;
    return { kind: "same", number, text, words: [{ text, changed: false }] };
  });
}

/** By what a file stands for and not by its path, so that a new ending or root is no change to every line. */
function filesByRole({ version }: Coverage): Map<string, OutlineFile> {
  const files = new Map<string, OutlineFile>();
  for (const file of outline(version.prompts).toSorted((a, b) => a.root - b.root)) {
    let role = `${file.kind} ${file.name ?? file.path}/${file.variant ?? ""}`;
    while (files.has(role)) role += "\0";
    files.set(role, file);
  }
  return files;
}

/** @param matters Whether a file of either side can affect a render in a way that the examples may miss. */
export function unreachedLines(
  old: Coverage,
  now: Coverage,
  matters: (side: Coverage, file: OutlineFile) => boolean,
): Change[] {
  const [oldFiles, newFiles] = [filesByRole(old), filesByRole(now)];
  const hasNewMeaning = (word: string): boolean =>
    meaningOf(old.version, word) !== meaningOf(now.version, word);
  const pathOf = ({ version }: Coverage, { root, path }: FileRef): string =>
    shown(join(version.roots[root]!, path));

  return [...new Set([...newFiles.keys(), ...oldFiles.keys()])].flatMap((role): Change[] => {
    const [oldFile, newFile] = [oldFiles.get(role), newFiles.get(role)];
    if (!(oldFile && matters(old, oldFile)) && !(newFile && matters(now, newFile))) return [];
    const before = oldFile ? old.of(oldFile) : new SeenSource("");
    const after = newFile ? now.of(newFile) : new SeenSource("");
    const edits = unseenEdits(before, after);
    const listed = new Set(edits.flat().flatMap(({ kind, number }) => (kind === "added" ? [number] : [])));
    const uses = unseenUses(after, hasNewMeaning).filter(({ number }) => !listed.has(number));
    const hunks: Hunk[] = [
      ...edits.filter((lines) => lines.length > 0).map((lines) => ({ place: placeOf(lines), lines })),
      ...uses.map((line) => ({
        place: `line ${line.number} uses a changed global or filter`,
        lines: [line],
      })),
    ];
    const name = newFile ? pathOf(now, newFile) : pathOf(old, oldFile!);
    return hunks.length > 0 ? [{ name, status: "no example reaches these changed lines", hunks }] : [];
  });
}

function placeOf(lines: ChangedLine[]): string {
  const added = lines.find(({ kind }) => kind === "added");
  return added ? `line ${added.number}` : `old line ${lines[0]!.number}`;
}
