// Saves a file for the page, and decides which files the page may write.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../node/files.js";
import type { Project } from "../node/project.js";
import { writeAtomically } from "../node/write.js";
import { EXAMPLES_ENDING } from "../project/names.js";
import { confinedTo, destinationOf } from "./confinement.js";
import { editable, styledLike } from "./line-endings.js";
import { filesInUse, readProject, type Reading } from "./reading.js";
import { Refusal } from "./refusal.js";
import type { Save } from "./snapshot.js";
import { unsavedIn } from "./unsaved.js";

function isSave(body: unknown): body is Save {
  const { project, root, path, text, base } = Object(body) as Record<string, unknown>;
  return (
    Number.isInteger(root) && [project, path, text, base ?? ""].every((field) => typeof field === "string")
  );
}

/** Relative, without dotfiles or `..`, and the same path on every system. */
function isPlain(path: string): boolean {
  return path.split("/").every((part) => /^[^.]/.test(part) && !/[\\:\p{Cc}]/u.test(part));
}

/** Where the file is, if it is one that the page may write. */
export function writableLocation(
  project: Project,
  reading: Reading,
  { root, path }: Pick<Save, "root" | "path">,
): string | undefined {
  const [folder, tree] = [project.roots[root], reading.snapshot.roots[root]?.files];
  if (folder === undefined || tree === undefined) return undefined;
  const location = reading.locations[root]!.get(path) ?? (isPlain(path) ? join(folder, path) : undefined);
  if (location === undefined || !confinedTo(project.roots)(location)) return undefined;
  if (project.configFiles.map(destinationOf).includes(destinationOf(location))) return undefined;
  const isTemplate = () => filesInUse([{ [path]: "" }], project.options).length > 0;
  return Object.hasOwn(tree, path) || path.endsWith(EXAMPLES_ENDING) || isTemplate() ? location : undefined;
}

/** @throws Refusal, or PromptError if the disk refuses. */
export function save(project: Project, request: unknown): void {
  if (!isSave(request)) throw new Refusal(400, "A save needs a project, a root, a path, a text and a base");
  const reading = readProject(project, unsavedIn(request));
  if (request.project !== reading.snapshot.id) throw new Refusal(409, "The server now shows other folders");
  const location = writableLocation(project, reading, request);
  if (location === undefined) {
    throw new Refusal(
      403,
      "Only templates, the files that they include, and examples inside the roots can be saved",
    );
  }

  // Nothing is awaited, so no other save can come between the comparison and the write.
  const exists = existsSync(location);
  const current = exists ? editable(readText(location)) : null;
  if (current !== (request.base ?? null)) throw new Refusal(409, `${request.path} has changed on disk`);
  const text = editable(request.text);
  writeAtomically(location, exists ? styledLike(readFileSync(location, "utf8"), text) : text);
}
