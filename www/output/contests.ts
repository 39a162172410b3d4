// The files that competed for a place in a prompt, and what decided between them.

import type { FileRef, Inspection } from "../../pkg-template/tools/types.js";
import { baseName, filesInUse, keyOf } from "../files.js";
import type { State } from "../state/store.js";
import { alternativesTo } from "../state/variants.js";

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

export function partialContests(inspection: Inspection, { outline, variants }: State): Contest[] {
  const links = filesInUse(inspection).flatMap((file) => outline?.files.get(keyOf(file))?.links ?? []);
  // The outline's links do not follow the choice of variants, so each file stands for its alternatives too.
  const competes = ({ variant }: FileRef) => variant === undefined || variants.includes(variant);
  const withAlternatives = (file: FileRef): FileRef[] =>
    variants.length > 0 ? [file, ...alternativesTo(file, outline).filter(competes)] : [file];
  return inspection.partials.map((winner) => {
    const own = withAlternatives(winner);
    const hidden = links
      .filter(({ to }) => own.some((file) => keyOf(file) === keyOf(to)))
      .flatMap(({ hides = [] }) => hides.flatMap(withAlternatives));
    const rivals = new Map([...own, ...hidden].map((file) => [keyOf(file), file]));
    rivals.delete(keyOf(winner));
    return { winner, hidden: [...rivals.values()] };
  });
}

export function reasonsIn(contests: Contest[]): Set<"folder" | "root"> {
  const folderOf = ({ path }: FileRef): string => path.slice(0, -baseName(path).length);
  return new Set(
    contests.flatMap(({ winner, hidden }) =>
      hidden.flatMap((file) => {
        if (folderOf(file) !== folderOf(winner)) return "folder";
        return file.root === winner.root ? [] : "root";
      }),
    ),
  );
}
