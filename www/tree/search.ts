// The files that a search finds, the likeliest first.

import { baseName, labelOf, type FileKey } from "../files.js";
import { textOf } from "../state/editing.js";
import type { State } from "../state/store.js";
import type { OutlinedFile } from "../worker/protocol.js";
import { inTreeOrder, type Row } from "./rows.js";

const EXCERPT_BEFORE = 16;
const EXCERPT_LENGTH = 80;

/** Makes `Tasks::DraftReply` the same as `tasks/draft_reply`, and `shared/tone` as `shared/_tone`. */
function folded(name: string): string {
  return name.normalize().toLowerCase().replace(/::|\\/g, "/").replace(/[_-]/g, "");
}

/** Lower is better. The result is undefined if the names of the file and its root do not match. */
function rankOf(file: OutlinedFile, root: string, wanted: string): number | undefined {
  const [name, path] = [folded(file.name ?? file.path), folded(file.path)];
  const label = folded(labelOf(file));
  const heading = `${folded(root)}/${path}`;
  const hasWords = (text: string) => wanted.split(/\s+/).every((word) => text.includes(word));
  const rank = [
    path === wanted || heading === wanted,
    [label, name, folded(file.prompt ?? "")].includes(wanted),
    [label, name].map(baseName).includes(wanted),
    hasWords(label),
    hasWords(`${heading} ${label}`),
  ].indexOf(true);
  return rank < 0 ? undefined : rank;
}

function firstMatch(text: string, pattern: RegExp): Row["match"] {
  const found = pattern.exec(text);
  if (!found) return undefined;
  const before = text.slice(0, found.index).split("\n");
  const [line, column] = [before.length, before.at(-1)!.length + 1];
  const start = found.index - Math.min(column - 1, EXCERPT_BEFORE);
  const excerpt = text.slice(start, start + EXCERPT_LENGTH).split("\n")[0]!;
  return { line, column, endColumn: column + found[0].length, excerpt };
}

/** Files whose names match come first, and then those whose text holds the query. */
export function search(state: State, query: string): Row[] {
  const wanted = folded(query).replace(/^\.?\//, "");
  const pattern = new RegExp(query.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "i");
  const byName: (Row & { rank: number })[] = [];
  const byText: Row[] = [];
  for (const [key, file] of inTreeOrder(state.outline?.files ?? new Map<FileKey, OutlinedFile>())) {
    const root = state.snapshot.roots[file.root]?.label ?? "";
    const row = { key, file, label: labelOf(file), level: 1 };
    const rank = wanted === "" ? undefined : rankOf(file, root, wanted);
    const match = rank === undefined ? firstMatch(textOf(state, key) ?? "", pattern) : undefined;
    if (rank !== undefined) byName.push({ ...row, rank });
    else if (match) byText.push({ ...row, match });
  }
  return [...byName.sort((a, b) => a.rank - b.rank), ...byText];
}
