// The examples files on disk.

import type { OnUnreadable } from "../project/disk.js";
import type { ExamplesPlace } from "../project/examples-files.js";
import { parseExamples, type Labelled } from "../project/examples.js";
import { readText, shown } from "./files.js";

/** By the prompt's name. */
export type Examples = Record<string, Labelled>;

export function readExampleFile(location: string): Labelled {
  return parseExamples(readText(location), `'${shown(location)}'`);
}

/** @throws PromptError that names the file at fault, unless `onError` takes it. That file is then left out. */
export function readExamples(places: readonly ExamplesPlace[], onError?: OnUnreadable): Examples {
  const entries = places.flatMap(({ name, location }) => {
    try {
      return [[name, readExampleFile(location)] as const];
    } catch (error) {
      if (!onError) throw error;
      onError(error, location);
      return [];
    }
  });
  return Object.fromEntries(entries);
}
