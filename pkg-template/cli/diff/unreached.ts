// The changed source lines whose effect no render shows.

import { join } from "node:path";
import { SeenSource, type Coverage } from "../../changes/coverage.js";
import type { Hunk } from "../../changes/hunks.js";
import { unseenEdits } from "../../changes/unseen.js";
import { shown } from "../../node/files.js";
import type { FileRef, OutlineFile } from "../../tools/types.js";
import type { Change } from "./change.js";
import type { Pair } from "./pair.js";
import type { Version } from "./version.js";

/** By what a file stands for and not by its path, so that a new ending or root is no change to every line. */
function filesByRole(outline: readonly OutlineFile[]): Map<string, OutlineFile> {
  const files = new Map<string, OutlineFile>();
  for (const file of outline.toSorted((a, b) => a.root - b.root)) {
    let role = `${file.kind} ${file.name ?? file.path}/${file.variant ?? ""}`;
    while (files.has(role)) role += "\0";
    files.set(role, file);
  }
  return files;
}

/** @param matters Whether a file of either side can affect a render in a way that the examples may miss. */
export function unreachedLines(
  [old, now]: Pair<Coverage<Version>>,
  outlines: Pair<OutlineFile[]>,
  matters: (side: Coverage<Version>, file: OutlineFile) => boolean,
  usesIn: (source: SeenSource) => Hunk[],
): Change[] {
  const [oldFiles, newFiles] = [filesByRole(outlines[0]), filesByRole(outlines[1])];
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
    const uses = usesIn(after).filter(({ lines }) => !listed.has(lines[0]!.number));
    const hunks = [...edits, ...uses];
    const name = newFile ? pathOf(now, newFile) : pathOf(old, oldFile!);
    return hunks.length > 0 ? [{ name, status: "no example reaches these changed lines", hunks }] : [];
  });
}
