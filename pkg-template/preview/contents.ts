// The part of a snapshot that comes from the roots, whether the server or the browser reads them.

import type { Disk } from "../project/disk.js";
import { readRoots, type Locations, type ReadRequest } from "../project/reader.js";
import { textAt } from "../project/text.js";
import type { Tree } from "../types.js";
import { styleOf } from "./line-endings.js";
import type { ExamplesFile, Snapshot } from "./snapshot.js";

export interface PageContents {
  trees: Tree[];
  examples: ExamplesFile[];
  styles: Snapshot["styles"];
  /** For each root, where each of its files is, whether or not it was read. */
  locations: Locations[];
  warnings: string[];
}

const withBom = new TextDecoder("utf-8", { ignoreBOM: true });

/** Notes each file's BOM and line endings by its location, since the reader drops them. */
function notingStyles(disk: Disk, styles: Map<string, string>): Disk {
  return {
    ...disk,
    read(location) {
      const bytes = disk.read(location);
      styles.set(location, styleOf(withBom.decode(bytes)));
      return bytes;
    },
  };
}

/** A file that cannot be read costs a warning and not the page, which is where it will be put right. */
export function readForPage(request: ReadRequest): PageContents {
  const warnings: string[] = [];
  const warn = (error: unknown) => void warnings.push((error as Error).message);
  const styleAt = new Map<string, string>();
  const disk = notingStyles(request.disk, styleAt);
  const found = readRoots({ ...request, disk }, warn);
  if (found.plainTextProblem) warnings.push(found.plainTextProblem);

  const locations = found.locations.map((files) => new Map(files));
  const examples: ExamplesFile[] = [];
  for (const { name, root, path, location } of found.examplesFiles) {
    locations[root]!.set(path, location);
    try {
      examples.push({ name, root, path, text: textAt(disk, location) });
    } catch (error) {
      warn(error);
    }
  }

  const trees = found.readableTrees;
  const shown = [
    ...trees.flatMap((tree, root) => Object.keys(tree).map((path) => ({ root, path }))),
    ...examples,
  ];
  const styles: Snapshot["styles"] = {};
  for (const { root, path } of shown) {
    const style = styleAt.get(locations[root]!.get(path)!);
    if (style) styles[`${root}:${path}`] = style;
  }
  return { trees, examples, styles, locations, warnings };
}
