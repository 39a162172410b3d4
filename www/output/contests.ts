// The files that competed for a place in a prompt, and what decided between them.

import type { FileRef, Inspection } from "../../pkg-template/tools/types.js";
import { folderOf, keyOf } from "../files.js";

export interface Contest {
  winner: FileRef;
  hidden: FileRef[];
}

/** Only files of the winner's own row count, since the table shows the order of the rows. */
export function rowContests({ prompt, system }: Inspection): Contest[] {
  return [prompt, system].flatMap((files) => {
    const winner = files.find(({ wins }) => wins);
    return winner ? { winner, hidden: files.filter(({ row, wins }) => row === winner.row && !wins) } : [];
  });
}

export function partialContests({ partials, hiddenPartials }: Inspection): Contest[] {
  return partials.map((winner) => ({
    winner,
    hidden: hiddenPartials.filter(({ by }) => keyOf(by) === keyOf(winner)),
  }));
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
