// The files that competed for a place in a prompt, and what decided between them.

import type { FileRef, Inspection } from "../../pkg-template/tools/types.js";
import { baseName, filesInUse, folderOf, keyOf, type FileKey } from "../files.js";
import type { State } from "../state/store.js";
import { alternativesTo } from "../state/variants.js";
import type { Link, OutlinedFile } from "../worker/protocol.js";
import { spellings } from "../worker/spellings.js";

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

/** With no plain file beside it, the outline lists `_tone+fr.jinja` under a name of its own. */
function asVariant(file: OutlinedFile, variant: string): OutlinedFile[] {
  if (file.variant !== undefined) return file.variant === variant ? [file] : [];
  const suffix = `+${variant}`;
  if (!baseName(file.path).includes(`${suffix}.`)) return [];
  return [{ ...file, variant, name: file.name?.replace(suffix, "") }];
}

/**
 * The outline's links do not follow the chosen variants. So the rivals for a link are the files that it
 * lists, their chosen variants, and the chosen variants of its name that have no plain file.
 */
function rivalsFor(link: Link, { outline, variants }: State): FileRef[] {
  const listed = [link.to, ...(link.hides ?? [])];
  if (variants.length === 0) return listed;
  const rank = ({ variant }: FileRef) => [...variants, undefined].indexOf(variant);
  const [nearest, ...farther] = listed.map((file) =>
    [file, ...alternativesTo(file, outline)]
      .filter((it) => rank(it) >= 0)
      .sort((a, b) => a.root - b.root || rank(a) - rank(b)),
  );
  const withoutPlain = variants
    .flatMap((variant) => [...outline!.files.values()].flatMap((file) => asVariant(file, variant)))
    .filter((file) => spellings(link.at, file, file, link.name).includes(link.name))
    .filter((file) => alternativesTo(file, outline).every(({ variant }) => variant !== undefined));
  return [...nearest!, ...withoutPlain, ...farther.flat()];
}

export function partialContests(inspection: Inspection, state: State): Contest[] {
  const { outline } = state;
  const { partials } = inspection;
  const hidden = new Map(partials.map((winner) => [keyOf(winner), new Map<FileKey, FileRef>()]));
  for (const link of filesInUse(inspection).flatMap((file) => outline?.files.get(keyOf(file))?.links ?? [])) {
    const rivals = rivalsFor(link, state);
    const winner = rivals.find((file) => hidden.has(keyOf(file)));
    if (!winner) continue;
    for (const file of rivals)
      if (keyOf(file) !== keyOf(winner)) hidden.get(keyOf(winner))!.set(keyOf(file), file);
  }
  return partials.map((winner) => ({ winner, hidden: [...hidden.get(keyOf(winner))!.values()] }));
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
