import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PromptError } from "../errors.js";
import { DEFAULT_ROOTS } from "../project/names.js";

/** One folder, or several with the one that wins first. */
export type Folders = string | URL | readonly (string | URL)[];

/** The first of the default roots that exists, or else the first. */
export function defaultRoot(cwd = "."): string {
  const roots = DEFAULT_ROOTS.map((root) => resolve(cwd, root));
  return roots.find(existsSync) ?? roots[0]!;
}

/**
 * The absolute path that a path or a `file:` URL stands for. The URL may be a string, as `import.meta.resolve` gives.
 * @param subject What the error calls `place`.
 */
export function absolutePathOf(place: unknown, subject: string, cwd = "."): string {
  if (place instanceof URL || typeof place === "string") {
    if (String(place).startsWith("file:")) return resolve(fileURLToPath(place));
    if (typeof place === "string" && place !== "") return resolve(cwd, place);
  }
  throw new PromptError(`${subject} must be a path or a file: URL`);
}

/** The folders as absolute paths. */
export function resolveRoots(folders: Folders, cwd = "."): string[] {
  const given: unknown[] = Array.isArray(folders) ? folders : [folders];
  if (given.length === 0) throw new PromptError("The list of prompt folders is empty");
  return given.map((folder) => absolutePathOf(folder, "A prompt folder", cwd));
}
