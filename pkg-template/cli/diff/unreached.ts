// The changed source lines whose effect no render shows.

import { join } from "node:path";
import { SeenSource, type Coverage } from "../../changes/coverage.js";
import type { Hunk } from "../../changes/hunks.js";
import { linesOf, unseenEdits } from "../../changes/unseen.js";
import { shown } from "../../node/files.js";
import { outline } from "../../tools/index.js";
import type { FileRef, OutlineFile } from "../../tools/types.js";
import type { Change } from "./change.js";
import { changedFilesBehind, meaningOf, wordsInTags } from "./fingerprint.js";
import type { Version } from "./version.js";

/** The most files that one line of the report names. */
const MOST_FILES = 3;

/** By line, the words that may be as they were, but stand for a global or a filter that is not. */
function unseenUses(source: SeenSource, hasNewMeaning: (word: string) => boolean): Map<number, string[]> {
  const uses = new Map<number, string[]>();
  for (const { word, offset } of wordsInTags(source.text)) {
    if (!hasNewMeaning(word) || source.isSeen(offset, offset + word.length)) continue;
    const number = source.text.slice(0, offset).split("\n").length;
    uses.set(number, [...(uses.get(number) ?? []), word]);
  }
  return uses;
}

function useHunk(source: SeenSource, number: number, changedFiles: readonly string[]): Hunk {
  const text = linesOf(source)[number - 1]!;
  const files = [...new Set(changedFiles)].sort().map(shown);
  const more = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more` : "";
  const reads = files.length > 0 ? `, which can read ${files.slice(0, MOST_FILES).join(", ")}${more}` : "";
  return {
    place: `line ${number} uses a changed global or filter${reads}`,
    lines: [{ kind: "same", number, text, words: [{ text, changed: false }] }],
  };
}

/** By what a file stands for and not by its path, so that a new ending or root is no change to every line. */
function filesByRole({ version }: Coverage<Version>): Map<string, OutlineFile> {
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
  old: Coverage<Version>,
  now: Coverage<Version>,
  matters: (side: Coverage<Version>, file: OutlineFile) => boolean,
): Change[] {
  const [oldFiles, newFiles] = [filesByRole(old), filesByRole(now)];
  const hasNewMeaning = (word: string): boolean =>
    meaningOf(old.version, word) !== meaningOf(now.version, word);
  const filesBehind = (word: string): string[] =>
    [old, now].flatMap(({ version }) => changedFilesBehind(version, word));
  const pathOf = ({ version }: Coverage<Version>, { root, path }: FileRef): string =>
    shown(join(version.roots[root]!, path));

  return [...new Set([...newFiles.keys(), ...oldFiles.keys()])].flatMap((role): Change[] => {
    const [oldFile, newFile] = [oldFiles.get(role), newFiles.get(role)];
    if (!(oldFile && matters(old, oldFile)) && !(newFile && matters(now, newFile))) return [];
    const before = oldFile ? old.of(oldFile) : new SeenSource("");
    const after = newFile ? now.of(newFile) : new SeenSource("");
    const edits = unseenEdits(before, after);
    const listed = new Set(
      edits.flatMap(({ lines }) => lines).flatMap(({ kind, number }) => (kind === "added" ? [number] : [])),
    );
    const uses = [...unseenUses(after, hasNewMeaning)]
      .filter(([number]) => !listed.has(number))
      .map(([number, words]) => useHunk(after, number, words.flatMap(filesBehind)));
    const hunks = [...edits, ...uses];
    const name = newFile ? pathOf(now, newFile) : pathOf(old, oldFile!);
    return hunks.length > 0 ? [{ name, status: "no example reaches these changed lines", hunks }] : [];
  });
}
