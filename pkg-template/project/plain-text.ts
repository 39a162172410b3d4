// What the tools say of roots whose prompts are plain `.md` or `.txt` files.

import type { Disk } from "./disk.js";

/** A README describes a folder that may have no templates yet. */
function looksLikePrompt(location: string): boolean {
  return /\.(md|txt)$/i.test(location) && !/(^|[\\/])readme\.\w+$/i.test(location);
}

/** @param locations The files of roots that have no templates. */
export function plainTextProblem(disk: Disk, locations: readonly string[]): string | undefined {
  const [first, ...others] = locations.filter(looksLikePrompt);
  if (first === undefined) return undefined;
  const path = disk.shown(first);
  const rest = others.length > 0 ? `, and ${others.length} more likewise` : "";
  const renamed = `${path.replace(/\w+$/, (ending) => ending.toLowerCase())}.jinja`;
  return `There are no templates: a template's name ends in .jinja, so rename '${path}' to '${renamed}'${rest}`;
}
