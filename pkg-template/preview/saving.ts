// Saves one file for the page.

import type { Project } from "../node/project.js";
import { writeAtomically } from "../node/write.js";
import { conflictIn, rawTextOf } from "./file-changes.js";
import { editable } from "./line-endings.js";
import { readProject } from "./reading.js";
import { Refusal } from "./refusal.js";
import type { Save } from "./snapshot.js";
import { unsavedIn } from "./unsaved.js";
import { isProjectFile, locationInRoots, rawTextAt } from "./writable.js";

function isSave(body: unknown): body is Save {
  const { project, root, path, text, base } = Object(body) as Record<string, unknown>;
  return (
    Number.isInteger(root) && [project, path, text, base ?? ""].every((field) => typeof field === "string")
  );
}

/** @throws Refusal, or PromptError if the disk refuses. */
export function save(project: Project, request: unknown): void {
  if (!isSave(request)) throw new Refusal(400, "A save needs a project, a root, a path, a text and a base");
  const reading = readProject(project, unsavedIn(request));
  if (request.project !== reading.snapshot.id) throw new Refusal(409, "The server now shows other folders");
  const location = locationInRoots(project, reading, request);
  if (location === undefined || !isProjectFile(project, reading, request)) {
    throw new Refusal(
      403,
      "Only templates, the files that they include, and examples inside the roots can be saved",
    );
  }

  // Nothing is awaited, so no other save can come between the comparison and the write.
  const { root, path, text, base = null } = request;
  const change = { root, path, text: editable(text), base, location, before: rawTextAt(location) };
  if (conflictIn([change])) throw new Refusal(409, `${path} has changed on disk`);
  writeAtomically(location, rawTextOf(change, [change])!);
}
