// What `inspect` finds out. `--json` prints it as it is.

import type { Candidate, FileRef, Inspection, OutlineFile, Span } from "../../tools/index.js";
import { possiblePartials } from "../../tools/possible-partials.js";
import type { HiddenPartial } from "../../tools/types.js";
import { kindOf, type Catalog, type Located, type PromptKind } from "../catalog.js";
import { nameOf } from "./lookup.js";
import { tagsNaming, usersOf, type Users } from "./users.js";

export interface PromptReport extends Inspection {
  kind: PromptKind;
  prompt: Located<Candidate>[];
  system: Located<Candidate>[];
  partials: Located[];
  hiddenPartials: Located<HiddenPartial>[];
  /** The files that it reaches only through a computed name. */
  possiblePartials: Located[];
  /** Other templates can include a prompt too. */
  includedBy: Located<Span>[];
}

export interface PartialReport extends Users {
  kind: "partial";
  name: string;
  files: Located<FileRef & { wins: boolean }>[];
}

export function promptReport(inspection: Inspection, catalog: Catalog, variants: string[]): PromptReport {
  const { name, prompt, system, partials, hiddenPartials } = inspection;
  return {
    kind: kindOf(inspection),
    ...inspection,
    prompt: prompt.map(catalog.located),
    system: system.map(catalog.located),
    partials: partials.map(catalog.located),
    hiddenPartials: hiddenPartials.map((file) => catalog.located({ ...file, by: catalog.located(file.by) })),
    possiblePartials: possiblePartials(catalog.prompts, name, variants).files.map(catalog.located),
    includedBy: tagsNaming(prompt, catalog),
  };
}

/** Whether a render with these variants uses `file`. An earlier root wins, and within a root the earlier variant. */
function isUsed(file: OutlineFile, files: readonly OutlineFile[], variants: string[]): boolean {
  const preference = [...variants, undefined];
  const rank = ({ variant }: FileRef): number => preference.indexOf(variant);
  const contenders = files.filter((each) => !each.overridden && preference.includes(each.variant));
  const beatsIt = (other: OutlineFile): boolean =>
    other.variant !== file.variant && (other.root - file.root || rank(other) - rank(file)) < 0;
  return contenders.includes(file) && !contenders.some(beatsIt);
}

export function partialReport(
  files: readonly Located<OutlineFile>[],
  catalog: Catalog,
  variants: string[],
): PartialReport {
  const listed = files.map((each) => {
    const { file, path, root, variant } = each;
    return {
      file,
      path,
      root,
      ...(variant !== undefined && { variant }),
      wins: isUsed(each, files, variants),
    };
  });
  return {
    kind: "partial",
    name: nameOf(files[0]!),
    files: listed.sort((one, other) => one.root - other.root),
    ...usersOf(files, catalog),
  };
}
