// Which `<name>.examples.json` belongs to each prompt.

import type { ListedFile } from "./disk.js";
import { EXAMPLES_ENDING } from "./names.js";

export interface ExamplesPlace extends ListedFile {
  /** The prompt's. */
  name: string;
  root: number;
}

export function isExamplesFile({ path }: ListedFile): boolean {
  return path.endsWith(EXAMPLES_ENDING);
}

/** Sorted by name. An earlier root's file hides a later one's. */
export function examplesAmong(listings: readonly (readonly ListedFile[])[]): ExamplesPlace[] {
  const places = new Map<string, ExamplesPlace>();
  for (const [root, files] of listings.entries()) {
    for (const file of files.filter(isExamplesFile)) {
      const path = file.path.normalize();
      const name = path.slice(0, -EXAMPLES_ENDING.length);
      if (!places.has(name)) places.set(name, { name, root, path, location: file.location });
    }
  }
  return [...places.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
