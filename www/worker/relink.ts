// Rewrites includes so that each still means the same files after a rename, under every choice of variants. This
// only proposes names, one after another, and asks the renderer which files each would mean.

import { outline } from "../../pkg-template/tools/index.js";
import { tryInspect } from "../../pkg-template/tools/try-inspect.js";
import type { FileRef, OutlineFile } from "../../pkg-template/tools/types.js";
import type { Prompts, Tree } from "../../pkg-template/types.js";
import { fileOf, keyOf, meaningsOf, type FileKey } from "../files.js";
import type { Link, Moves, Relinked } from "./protocol.js";
import { spellings } from "./spellings.js";
import { unfollowed } from "./unfollowed.js";

type Open = (trees: Tree[]) => Prompts;

function byKey(prompts: Prompts): Map<FileKey, OutlineFile> {
  return new Map(outline(prompts).map((file) => [keyOf(file), file]));
}

function offsetOf(text: string, line: number, column: number): number {
  return text.split("\n", line - 1).reduce((offset, { length }) => offset + length + 1, column - 1);
}

/**
 * A span is a whole expression, such as a list of names, so only the strings in it that are a name are
 * replaced.
 */
function respelled(text: string, links: readonly Link[], names: ReadonlyMap<Link, string>): string {
  const edits = new Map<number, { end: number; name: string }>();
  for (const link of links) {
    const [name, { at }] = [names.get(link), link];
    if (name === undefined) continue;
    const start = offsetOf(text, at.line, at.column);
    const expression = text.slice(start, offsetOf(text, at.endLine, at.endColumn));
    for (const { index, 2: written } of expression.matchAll(/(["'])(.*?)\1/g))
      if (written === link.name)
        edits.set(start + index + 1, { end: start + index + 1 + written.length, name });
  }
  return [...edits]
    .sort(([a], [b]) => b - a)
    .reduce((text, [start, { end, name }]) => text.slice(0, start) + name + text.slice(end), text);
}

function systemPromptOf(prompts: Prompts, name: string | undefined): FileRef | undefined {
  return name === undefined ? undefined : tryInspect(prompts, name)?.system.find(({ wins }) => wins);
}

/** @param shared The roots of other packages, whose files are never rewritten. */
export function relink(open: Open, trees: Tree[], moves: Moves, shared: readonly number[]): Relinked {
  const movedTo = (file: FileRef) => keyOf({ root: file.root, path: moves.get(keyOf(file)) ?? file.path });
  const old = open(trees);
  const before = byKey(old);
  const files = [...before.values()];
  const names = new Map<Link, string>();
  const textOf = (file: OutlineFile) => respelled(trees[file.root]![file.path]!, file.links, names);

  function openMoved(): Prompts {
    const moved = trees.map((tree) => ({ ...tree }));
    for (const { root, path } of [...moves.keys()].map(fileOf)) delete moved[root]![path];
    for (const file of files) moved[file.root]![fileOf(movedTo(file)).path] = textOf(file);
    return open(moved);
  }

  // Every link is tested, since a moved file may also come to hide the one that a name meant.
  let broken: Link[];
  /** The first name that leads to a link's plain file, for when none leads to all of its variants too. */
  const nextBest = new Map<Link, string>();
  for (let attempt = 0; ; attempt++) {
    const after = byKey(openMoved());
    broken = [];
    for (const link of files.flatMap(({ links }) => links)) {
      const name = names.get(link) ?? link.name;
      const moved = after
        .get(movedTo(link.at))
        ?.links.find((it) => it.at.line === link.at.line && it.name === name);
      const [wanted, found] = [meaningsOf(link).map(movedTo), moved ? meaningsOf(moved).map(keyOf) : []];
      if (wanted.length === found.length && wanted.every((key) => found.includes(key))) continue;
      broken.push(link);
      if (wanted.at(-1) === found.at(-1) && !nextBest.has(link)) nextBest.set(link, name);
    }
    let isTrying = false;
    for (const link of broken.filter(({ at }) => !shared.includes(at.root))) {
      const target = meaningsOf(link).at(-1)!;
      const [was, is] = [before.get(keyOf(target)), after.get(movedTo(target))].map(
        // The outline lists a variant that has no plain file as a plain file.
        (file) => file && { variant: target.variant, ...file },
      );
      const next = was && is && spellings(fileOf(movedTo(link.at)), was, is, link.name)[attempt];
      names.set(link, next ?? nextBest.get(link) ?? link.name);
      isTrying ||= next !== undefined;
    }
    if (!isTrying) break;
  }

  const now = openMoved();
  const after = byKey(now);
  const leftOver = unfollowed(old, trees, files, moves);
  for (const link of broken) {
    const name = nextBest.get(link);
    leftOver.push([
      link.at,
      name === undefined
        ? `The name “${link.name}” could not be updated.`
        : `With some variants, “${name}” now means another file.`,
    ]);
  }
  for (const file of files.filter(
    (file) => file.kind === "prompt" && !file.variant && moves.has(keyOf(file)),
  )) {
    const [was, is] = [systemPromptOf(old, file.name), systemPromptOf(now, after.get(movedTo(file))?.name)];
    if ((was && movedTo(was)) === (is && keyOf(is))) continue;
    const at = { ...file, line: 1, column: 1, endLine: 1, endColumn: 1 };
    leftOver.push([at, `Its system prompt is now ${is?.path ?? "the default"}.`]);
  }
  const rewritten = files.filter(({ links }) =>
    links.some((link) => (names.get(link) ?? link.name) !== link.name),
  );
  return {
    texts: new Map(rewritten.map((file) => [keyOf(file), textOf(file)])),
    leftOver: leftOver.map(([at, message]) => ({
      file: movedTo(at),
      line: at.line,
      column: at.column,
      message,
    })),
  };
}
