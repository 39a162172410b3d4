// Which files and prompts use a file.

import type { FileRef, OutlineFile, Span } from "../../tools/index.js";
import { choicesFor } from "../../tools/choices.js";
import { possiblePartials, type PossiblePartials } from "../../tools/possible-partials.js";
import { tryInspect } from "../../tools/try-inspect.js";
import { isSameFile, winnersOf, type Catalog, type Located } from "../catalog.js";

export interface Users {
  /** The tags that name it. */
  includedBy: Located<Span>[];
  /** The prompts that reach it, each with the files on the shortest way there. */
  usedBy: { name: string; through: string[] }[];
  /** The other prompts that have a computed name which can lead to it, or a file with an error. */
  mayBeUsedBy: string[];
}

function keyOf({ root, path }: FileRef): string {
  return `${root}:${path}`;
}

/** For each file that leads to a target, the files on the way, from that one up to the last before the target. */
function waysTo(targets: readonly FileRef[], catalog: Catalog): Map<string, string[]> {
  const linksTo = new Map<string, OutlineFile["links"]>();
  for (const link of catalog.files.flatMap(({ links }) => links)) {
    const key = keyOf(link.to);
    if (!linksTo.has(key)) linksTo.set(key, []);
    linksTo.get(key)!.push(link);
  }
  const ways = new Map(targets.map((target): [string, string[]] => [keyOf(target), []]));
  // A Map's loop also visits what is added meanwhile, which makes this a breadth-first search.
  for (const [key, way] of ways) {
    for (const { at } of linksTo.get(key) ?? []) {
      if (!ways.has(keyOf(at))) ways.set(keyOf(at), [catalog.located(at).file, ...way]);
    }
  }
  return ways;
}

/** The tags that name one of the targets, in the files that no earlier root hides. */
export function tagsNaming(targets: readonly FileRef[], catalog: Catalog): Located<Span>[] {
  const keys = new Set(targets.map(keyOf));
  return catalog.files
    .flatMap(({ links, overridden }) => (overridden ? [] : links))
    .filter(({ to }) => keys.has(keyOf(to)))
    .map(({ at }) => catalog.located(at));
}

function mayReach(targets: readonly FileRef[], { files, open }: PossiblePartials): boolean {
  return open || files.some((file) => targets.some((target) => isSameFile(file, target)));
}

export function usersOf(targets: readonly FileRef[], catalog: Catalog): Users {
  const ways = waysTo(targets, catalog);
  const users: Users = { includedBy: tagsNaming(targets, catalog), usedBy: [], mayBeUsedBy: [] };
  for (const name of catalog.names) {
    const choices = choicesFor(catalog.prompts, name);
    const inspections = choices.map((choice) => tryInspect(catalog.prompts, name, choice));
    const mayUse = (choice: string[]) => mayReach(targets, possiblePartials(catalog.prompts, name, choice));
    const winners = inspections.flatMap((inspection) => (inspection ? winnersOf(inspection) : []));
    const [through] = winners
      .map((winner) => ways.get(keyOf(winner)))
      .filter((way) => way !== undefined)
      .sort((one, other) => one.length - other.length);
    if (through) users.usedBy.push({ name, through });
    else if (inspections.includes(undefined) || choices.some(mayUse)) users.mayBeUsedBy.push(name);
  }
  return users;
}
