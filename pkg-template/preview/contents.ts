// The part of a snapshot that comes from the roots, whether the server or the browser reads them.

import { readRoots, type Locations, type ReadRequest } from "../project/reader.js";
import { textAt } from "../project/text.js";
import type { Tree } from "../types.js";
import type { ExamplesFile } from "./snapshot.js";

export interface PageContents {
  trees: Tree[];
  examples: ExamplesFile[];
  /** For each root, where each of its files is, whether or not it was read. */
  locations: Locations[];
  warnings: string[];
}

/** A file that cannot be read costs a warning and not the page, which is where it will be put right. */
export function readForPage(request: ReadRequest): PageContents {
  const warnings: string[] = [];
  const warn = (error: unknown) => void warnings.push((error as Error).message);
  const found = readRoots(request, warn);
  if (found.plainTextProblem) warnings.push(found.plainTextProblem);

  const locations = found.locations.map((files) => new Map(files));
  const examples: ExamplesFile[] = [];
  for (const { name, root, path, location } of found.examplesFiles) {
    locations[root]!.set(path, location);
    try {
      examples.push({ name, root, path, text: textAt(request.disk, location) });
    } catch (error) {
      warn(error);
    }
  }
  return { trees: found.readableTrees, examples, locations, warnings };
}
