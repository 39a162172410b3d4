// What a user means by the name that they ask about.

import { existsSync } from "node:fs";
import { PromptError, PromptNotFoundError } from "../../errors.js";
import { followLinks } from "../../node/files.js";
import { inspect, type Inspection, type OutlineFile } from "../../tools/index.js";
import { isEntry, type Catalog, type Located } from "../catalog.js";
import { underscored } from "../underscored.js";

/** A partial has several files where roots override it, or where prompts and system prompts each have their own. */
export type Subject = { prompt: Inspection } | { partial: Located<OutlineFile>[] };

/** A template's name, or another file's path without its `+variant`. A file and its variants share it. */
export function nameOf({ name, path, variant }: OutlineFile): string {
  if (name !== undefined || variant === undefined) return name ?? path;
  const plus = path.lastIndexOf("+");
  return path.slice(0, plus) + path.slice(plus + 1 + variant.length);
}

/** Its name and its path, each with and without the `_`, and the path without `.jinja`. */
function spellingsOf(file: OutlineFile): string[] {
  const paths =
    file.name === undefined ? [file.path] : [file.name, file.path, file.path.replace(/\.\w+$/, "")];
  return paths.flatMap((path) => [path, path.replace(/(?<=^|\/)_(?=[^/]*$)/, "")]);
}

/** The files of the one partial that `matches` are of, if there are any. */
function partialAmong(matches: OutlineFile[], requested: string, { files }: Catalog): Subject | undefined {
  const [name, ...others] = [...new Set(matches.map(nameOf))].sort();
  if (name === undefined) return undefined;
  if (others.length === 0) return { partial: files.filter((file) => nameOf(file) === name) };
  const choices = [name, ...others].map((choice) => `'${choice}'`).join(" or ");
  throw new PromptError(`'${requested}' could be ${choices}; give one of those names`);
}

/** A path as the shell completes it. */
function byLocation(requested: string, catalog: Catalog, variants: string[]): Subject | undefined {
  if (!existsSync(requested)) return undefined;
  const target = followLinks(requested);
  const matches = catalog.files.filter(({ file }) => followLinks(file) === target);
  const entry = matches.find(isEntry);
  if (!entry) return partialAmong(matches, requested, catalog);
  const chosen = entry.variant === undefined ? variants : [entry.variant, ...variants];
  return { prompt: inspect(catalog.prompts, nameOf(entry), { variants: chosen }) };
}

/** A whole name wins over the end of one, which is what a template beside the partial writes. */
function byPartialName(requested: string, catalog: Catalog): Subject | undefined {
  const written = requested
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^(\.{0,2}\/)+/, "");
  if (written === "") return undefined;
  const partials = catalog.files.filter((file) => !isEntry(file));
  const find = (test: (spelling: string) => boolean): Subject | undefined =>
    partialAmong(
      partials.filter((file) => spellingsOf(file).some(test)),
      requested,
      catalog,
    );
  const names = [written, underscored(written)];
  return (
    find((spelling) => spelling === written) ??
    find((spelling) => names.includes(spelling)) ??
    find((spelling) => names.some((name) => spelling.endsWith(`/${name}`)))
  );
}

/** @throws PromptNotFoundError, or PromptError if the name could mean several partials. */
export function lookUp(requested: string, catalog: Catalog, variants: string[]): Subject {
  const located = byLocation(requested, catalog, variants);
  if (located) return located;
  // The renderer would take a partial's whole path for a prompt.
  const exact = catalog.files.filter((file) => !isEntry(file) && [file.path, file.name].includes(requested));
  try {
    return (
      partialAmong(exact, requested, catalog) ?? { prompt: inspect(catalog.prompts, requested, { variants }) }
    );
  } catch (error) {
    const partial = error instanceof PromptNotFoundError && byPartialName(requested, catalog);
    if (partial) return partial;
    throw error;
  }
}
