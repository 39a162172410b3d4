// The preview touches nothing outside the roots and no dotfile, wherever a link leads.

import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { isPassedOver } from "../project/names.js";

/** Where a write to `location` would land. It need not exist. The result is undefined behind a dangling link. */
export function destinationOf(location: string): string | undefined {
  if (existsSync(location)) return realpathSync(location);
  const folder = dirname(location) === location ? undefined : destinationOf(dirname(location));
  if (folder === undefined || lstatSync(location, { throwIfNoEntry: false })) return undefined;
  return join(folder, basename(location));
}

/** Returns a test of whether a location is really inside one of the roots. */
export function confinedTo(roots: readonly string[]): (location: string) => boolean {
  const realRoots = roots.flatMap((root) => destinationOf(root) ?? []);
  return (location) => {
    const real = destinationOf(location);
    if (real === undefined) return false;
    // `..` counts as hidden.
    return realRoots
      .map((root) => relative(root, real))
      .some((path) => !isAbsolute(path) && !path.split(sep).some(isPassedOver));
  };
}
