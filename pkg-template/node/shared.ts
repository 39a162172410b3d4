// Roots that belong to another package, whose partials are there for other projects too.

import { packageOf } from "./config/packages.js";
import { followLinks } from "./files.js";
import type { Project } from "./project.js";

function realPackageOf(folder: string): string | undefined {
  return packageOf(followLinks(folder));
}

/** For each root, whether it is shared. The project's own package is its config's, or else its first root's. */
export function sharedRoots({ roots, folder, configPath }: Project): boolean[] {
  const own = realPackageOf(configPath ? folder : roots[0]!);
  return roots.map((root) => realPackageOf(root) !== own);
}
