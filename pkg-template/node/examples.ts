// The examples files on disk.

import type { OnUnreadable } from "../project/disk.js";
import { examplesAmong } from "../project/examples-files.js";
import { parseExamples, type Labelled } from "../project/examples.js";
import { localDisk } from "./disk.js";
import { readText, shown } from "./files.js";
import { resolveRoots, type Folders } from "./roots.js";

/** By the prompt's name. */
export type Examples = Record<string, Labelled>;

/** Where each name's examples are, sorted by name. */
export function findExamples(roots: Folders, onError?: OnUnreadable): Map<string, string> {
  const listings = resolveRoots(roots).map((root) => localDisk().list(root, onError));
  return new Map(examplesAmong(listings).map(({ name, location }) => [name, location]));
}

export function readExampleFile(location: string): Labelled {
  return parseExamples(readText(location), `'${shown(location)}'`);
}

/** @throws PromptError that names the file at fault, unless `onError` takes it. That file is then left out. */
export function readExamples(roots: Folders, onError?: OnUnreadable): Examples {
  const entries = [...findExamples(roots, onError)].flatMap(([name, file]) => {
    try {
      return [[name, readExampleFile(file)] as const];
    } catch (error) {
      if (!onError) throw error;
      onError(error, file);
      return [];
    }
  });
  return Object.fromEntries(entries);
}
