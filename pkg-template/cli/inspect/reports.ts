// What `inspect` finds out. `--json` prints it as it is.

import type { Candidate, FileRef, Inspection, OutlineFile, Span } from "../../tools/index.js";
import { isSameFile, kindOf, type Catalog, type Located, type PromptKind } from "../catalog.js";
import { nameOf } from "./lookup.js";
import { tagsNaming, usersOf, type Users } from "./users.js";

export interface PromptReport extends Inspection {
  kind: PromptKind;
  prompt: Located<Candidate>[];
  system: Located<Candidate>[];
  partials: Located[];
  /** The files of later roots, and the plain files, that those partials hide. */
  hiddenPartials: Located[];
  /** Other templates can include a prompt too. */
  includedBy: Located<Span>[];
}

export interface PartialReport extends Users {
  kind: "partial";
  name: string;
  files: Located<FileRef & { wins: boolean }>[];
}

function hiddenBy(winner: FileRef, { files }: Catalog): Located[] {
  const own = files.find((file) => isSameFile(file, winner))!;
  const isHidden = (other: OutlineFile): boolean =>
    other.variant === undefined && (other.overridden || own.variant !== undefined);
  return files
    .filter((other) => isHidden(other) && nameOf(other) === nameOf(own))
    .map(({ file, path, root }) => ({ file, path, root }));
}

export function promptReport(inspection: Inspection, catalog: Catalog): PromptReport {
  const { prompt, system, partials } = inspection;
  return {
    kind: kindOf(inspection),
    ...inspection,
    prompt: prompt.map(catalog.located),
    system: system.map(catalog.located),
    partials: partials.map(catalog.located),
    hiddenPartials: partials.flatMap((partial) => hiddenBy(partial, catalog)),
    includedBy: tagsNaming(prompt, catalog),
  };
}

export function partialReport(
  files: readonly Located<OutlineFile>[],
  catalog: Catalog,
  variants: string[],
): PartialReport {
  const standing = files.filter(({ overridden }) => !overridden);
  const rank = ({ variant }: FileRef): number =>
    variant === undefined ? variants.length : variants.indexOf(variant);
  const wins = (file: OutlineFile): boolean =>
    rank(file) >= 0 &&
    !file.overridden &&
    !standing.some(
      (other) =>
        rank(other) >= 0 &&
        other.variant !== file.variant &&
        (other.root - file.root || rank(other) - rank(file)) < 0,
    );
  return {
    kind: "partial",
    name: nameOf(files[0]!),
    files: files
      .map((each) => ({
        file: each.file,
        path: each.path,
        root: each.root,
        ...(each.variant !== undefined && { variant: each.variant }),
        wins: wins(each),
      }))
      .sort((one, other) => one.root - other.root),
    ...usersOf(files, catalog),
  };
}
