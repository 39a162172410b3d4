// The edits behind an option that the printed renders do not show.

import { diffArrays } from "diff";
import type { ChangedLine } from "../../changes/hunks.js";
import type { Change } from "./change.js";
import type { ChangedFiles } from "./changed-files.js";
import type { OptionChange } from "./config-changes.js";
import type { Pair } from "./pair.js";

export interface Unshown {
  /** The strings in its code or its table. */
  strings: Pick<ChangedLine, "kind" | "text">[];
  /** Whether there is an edit to the rest of its code. */
  logic: boolean;
  files: string[];
}

/** A line of a data file or of a string, or else the code between two strings. */
interface Piece {
  text: string;
  isCode: boolean;
}

type Edit = Piece & { kind: "added" | "removed" };

const STRING = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`)/;

/** Comparing is quadratic at worst. */
const MOST_EDITS = 2000;

function linesIn(text: string): Piece[] {
  return text.split("\n").flatMap((line) => (line.trim() ? { text: line.trim(), isCode: false } : []));
}

function piecesOfCode(code: string): Piece[] {
  const unquoted = (string: string): string =>
    string.slice(1, -1).replace(/\\(["'`\\n])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));
  return code
    .split(STRING)
    .flatMap((text, index) =>
      index % 2 === 1 ? linesIn(unquoted(text)) : { text: text.replace(/\s/g, ""), isCode: true },
    );
}

function editsBetween(texts: Pair<string | undefined>, piecesOf: (text: string) => Piece[]): Edit[] {
  const [before, after] = [piecesOf(texts[0] ?? ""), piecesOf(texts[1] ?? "")];
  const comparator = (one: Piece, other: Piece): boolean => one.text === other.text;
  const runs = diffArrays(before, after, { comparator, maxEditLength: MOST_EDITS });
  if (!runs) return [{ kind: "added", text: "", isCode: true }];
  return runs.flatMap(({ value, added, removed }) =>
    added || removed ? value.map((piece): Edit => ({ ...piece, kind: added ? "added" : "removed" })) : [],
  );
}

/** An edit is shown if its text is in a changed line of a render. Each such text counts for one edit only. */
export function unshownIn(
  options: readonly OptionChange[],
  printed: readonly Change[],
  changed: ChangedFiles,
): Unshown {
  const lines = printed.flatMap(({ hunks }) => hunks).flatMap(({ lines }) => lines);
  const textOf = (kind: Edit["kind"]): string =>
    [...new Set(lines.filter((line) => line.kind === kind).map(({ text }) => text))].join("\n");
  const left = { added: textOf("added"), removed: textOf("removed") };
  const isUnshown = ({ kind, text, isCode }: Edit): boolean => {
    if (isCode || !left[kind].includes(text)) return true;
    left[kind] = left[kind].replace(text, "\n");
    return false;
  };

  const files = [...new Set(options.flatMap(({ files }) => files))];
  const editsTo = (file: string): Edit[] =>
    editsBetween(changed.contentsOf(file, "utf8"), file.endsWith(".json") ? piecesOfCode : linesIn);
  const sources = [...options.map(({ texts }) => editsBetween(texts, piecesOfCode)), ...files.map(editsTo)];
  // A short text may be part of a longer one, so the longer goes first.
  const unshown = new Set(
    sources
      .flat()
      .sort((a, b) => b.text.length - a.text.length)
      .filter(isUnshown),
  );
  const inCode = sources
    .slice(0, options.length)
    .flat()
    .filter((edit) => unshown.has(edit));
  const fileEdits = sources.slice(options.length);
  // If two files have the same edit, nothing tells which of them is shown.
  const doubted = new Set(Array.from(unshown, ({ kind, text }) => kind + text));
  const isWhole = (edits: Edit[]): boolean =>
    edits.length > 0 && !edits.some(({ kind, text }) => doubted.has(kind + text));
  return {
    strings: inCode.filter(({ isCode }) => !isCode),
    logic: inCode.some(({ isCode }) => isCode),
    files: files.filter((_, index) => !isWhole(fileEdits[index]!)),
  };
}
