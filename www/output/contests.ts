// The files that competed for a place in a prompt, and what decided between them.

import type { FileRef, Inspection } from "../../pkg-template/tools/types.js";
import { folderOf, keyOf } from "../files.js";
import { verdictOn } from "./precedence.js";

export interface Contest {
  winner: FileRef;
  hidden: FileRef[];
}

/** Only files of the winner's own row count, since the table shows the order of the rows. */
export function rowContests(inspection: Inspection): Contest[] {
  return [inspection.prompt, inspection.system].flatMap((files) => {
    const winner = files.find(({ wins }) => wins);
    const hidden = files.filter(
      (file) => file.row === winner?.row && verdictOn(file, inspection) === "hidden",
    );
    return winner ? { winner, hidden } : [];
  });
}

/** The files that the precedence tables list are left to those. */
export function partialContests({ prompt, system, partials, hiddenPartials }: Inspection): Contest[] {
  const listed = new Set([...prompt, ...system].map(keyOf));
  return partials
    .filter((file) => !listed.has(keyOf(file)))
    .map((winner) => ({ winner, hidden: hiddenPartials.filter(({ by }) => keyOf(by) === keyOf(winner)) }));
}

export function reasonsIn(contests: Contest[]): Set<"folder" | "root"> {
  return new Set(
    contests.flatMap(({ winner, hidden }) =>
      hidden.flatMap((file) => {
        if (folderOf(file.path) !== folderOf(winner.path)) return "folder";
        return file.root === winner.root ? [] : "root";
      }),
    ),
  );
}
