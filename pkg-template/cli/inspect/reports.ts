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
  /** The files of later roots that those partials hide. */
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
  const name = nameOf(files.find((file) => isSameFile(file, winner))!);
  return files
    .filter((other) => other.overridden && nameOf(other) === name)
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

export function partialReport(files: readonly Located<OutlineFile>[], catalog: Catalog): PartialReport {
  return {
    kind: "partial",
    name: nameOf(files[0]!),
    files: files
      .map(({ file, path, root, overridden }) => ({ file, path, root, wins: !overridden }))
      .sort((one, other) => one.root - other.root),
    ...usersOf(files, catalog),
  };
}
