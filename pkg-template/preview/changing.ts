// Creates, moves and deletes files for the page: all of them, or none.

import { realpathSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { cannot } from "../node/files.js";
import type { Project } from "../node/project.js";
import { createFiles, replaceFiles } from "../node/write.js";
import { confinedTo } from "./confinement.js";
import { entryAt, movedLink, setEntry, type Entry } from "./entries.js";
import { conflictIn, rawTextOf, originOf, type RawText, type LocatedChange } from "./file-changes.js";
import { readProject } from "./reading.js";
import { Refusal } from "./refusal.js";
import type { FileChange, FileChanges } from "./snapshot.js";
import { unsavedIn } from "./unsaved.js";
import { isProjectFile, locationInRoots, rawTextAt } from "./writable.js";

/** What the page has deleted, by location. Undo may bring it back, even if no template names it any longer. */
const deleted = new Map<string, Entry>();

function isChange(value: unknown): value is FileChange {
  const { root, path, from = "", text, base } = Object(value) as Record<string, unknown>;
  return (
    Number.isInteger(root) &&
    [path, from].every((field) => typeof field === "string") &&
    [text, base].every((field) => field === null || typeof field === "string")
  );
}

function isRequest(body: unknown): body is FileChanges {
  const { project, changes } = Object(body) as Record<string, unknown>;
  return typeof project === "string" && Array.isArray(changes) && changes.every(isChange);
}

function remove(location: string): void {
  try {
    rmSync(location);
  } catch (cause) {
    throw cannot("delete", location, cause);
  }
}

/**
 * What a file that is moved or restored was before. A link that moves becomes a copy if its text must change, or
 * if the file that it leads to goes too.
 */
function formerEntry(change: LocatedChange, changes: readonly LocatedChange[]): Entry | undefined {
  const origin = originOf(change, changes);
  if (!origin) return change.restores ? deleted.get(change.location) : undefined;
  const { mode, link } = entryAt(origin.location);
  if (link === undefined || change.text !== origin.base) return { mode };
  const target = realpathSync(origin.location);
  const isRemoved = ({ location, text }: LocatedChange) =>
    text === null && entryAt(location).link === undefined && realpathSync(location) === target;
  if (changes.some(isRemoved)) return { mode };
  return { mode, link: movedLink(link, origin.location, change.location) };
}

/** New files are made first and old ones removed last, so a process that is killed midway loses no text. */
function apply(changes: readonly LocatedChange[]): void {
  const written = changes.filter(({ text }) => text !== null);
  const created = written.filter(({ before }) => before === null);
  const fileOf = (change: LocatedChange) => ({ path: change.location, text: rawTextOf(change, changes)! });
  const existing = changes.filter(({ before }) => before !== null);
  const entries = new Map(existing.map(({ location }) => [location, entryAt(location)]));
  createFiles(created.map(fileOf));
  try {
    for (const change of created) {
      const entry = formerEntry(change, changes);
      if (entry) setEntry(change.location, entry);
    }
    replaceFiles(written.filter(({ before }) => before !== null).map(fileOf));
    for (const { location, text } of changes) if (text === null) remove(location);
  } catch (error) {
    const altered = existing.filter(({ location, before }) => rawTextAt(location) !== before);
    replaceFiles(altered.map(({ location, before }) => ({ path: location, text: before! })));
    for (const { location } of altered) setEntry(location, entries.get(location)!);
    for (const { location } of created) remove(location);
    throw error;
  }
  for (const { location, text } of existing) if (text === null) deleted.set(location, entries.get(location)!);
}

/**
 * Returns what each file held, so that the page can put it back.
 * @throws Refusal, or PromptError if the disk refuses.
 */
export function changeFiles(project: Project, request: unknown): RawText[] {
  if (!isRequest(request)) throw new Refusal(400, "Each change needs a root, a path, a text and a base");
  const reading = readProject(project, unsavedIn(request));
  if (request.project !== reading.snapshot.id) throw new Refusal(409, "The server now shows other folders");

  const isInside = confinedTo(project.roots);
  const removals = request.changes.filter(({ text, base }) => text === null && base !== null);
  const changes = request.changes.map((change) => {
    const location = locationInRoots(project, reading, change);
    // A file that may be removed may also be moved, although nothing includes its new name yet.
    const isMove = change.text !== null && change.base === null && originOf(change, removals) !== undefined;
    const isAllowed =
      location !== undefined &&
      // Deleting a link changes the folder that holds it, wherever it leads.
      isInside(dirname(location)) &&
      (isMove || (change.base === null && deleted.has(location)) || isProjectFile(project, reading, change));
    if (!isAllowed) {
      throw new Refusal(
        403,
        `${change.path} is not a template, an included file or an examples file inside the roots`,
      );
    }
    return { ...change, location, before: rawTextAt(location) };
  });
  const conflict = conflictIn(changes);
  if (conflict) throw new Refusal(409, conflict);
  apply(changes);
  return changes.map(({ before }) => before);
}
