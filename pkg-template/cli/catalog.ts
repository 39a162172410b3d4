// A project's prompts and files, as `list` and `inspect` show them.

import { readSources } from "../node/bundle.js";
import { isError, locate, type LocatedDiagnostic } from "../node/diagnostics.js";
import { locationOf, nearPath } from "../node/files.js";
import { loadProject } from "../node/project.js";
import type { ChoiceInspection } from "../tools/choices.js";
import { check, outline, type FileRef, type OutlineFile } from "../tools/index.js";
import { openForTools } from "../tools/libraries.js";
import type { Prompts } from "../types.js";
import { warn } from "./terminal.js";

export interface CatalogFlags {
  root?: string[];
  config?: string;
  json?: boolean;
}

/** `file` is the path from the working folder, as in the findings of `check`. */
export type Located<T extends FileRef = FileRef> = T & { file: string };

export interface Catalog {
  prompts: Prompts;
  roots: readonly string[];
  files: Located<OutlineFile>[];
  /** Those of the prompts, and of the system prompts that stand alone. */
  names: string[];
  located<T extends FileRef>(ref: T): Located<T>;
  errorsIn(files: readonly FileRef[]): LocatedDiagnostic[];
}

export function isSameFile(one: FileRef, other: FileRef): boolean {
  return one.root === other.root && one.path === other.path;
}

/** A `_default` system prompt has no name to be rendered by. Like a partial, it is used by others. */
export function isEntry({ kind, name = "" }: OutlineFile): boolean {
  return kind === "prompt" || (kind === "system" && name.split("/").at(-1) !== "_default");
}

/** What a name renders: text, messages that no text can stand for, or only a system prompt. */
export type PromptKind = "prompt" | "messages" | "system";

export function kindOf({ name, prompt, makesMessages }: ChoiceInspection): PromptKind {
  if (prompt.length === 0 || name.endsWith("/instructions")) return "system";
  return makesMessages ? "messages" : "prompt";
}

export function winnersOf({ prompt, system }: ChoiceInspection): FileRef[] {
  return [...prompt, ...system].filter(({ wins }) => wins);
}

export async function openCatalog({ root, config }: CatalogFlags): Promise<Catalog> {
  const { roots, options } = await loadProject({ roots: root, config });
  const { treesWithErb, readWarnings } = readSources(roots, options);
  readWarnings.forEach(warn);
  const prompts = openForTools(treesWithErb, options);
  const located: Catalog["located"] = (ref) => ({
    file: nearPath(locationOf(roots[ref.root]!, ref.path)),
    ...ref,
  });
  const files = outline(prompts).map(located);
  const entries = files.filter((file) => isEntry(file) && file.variant === undefined);
  const errors = locate(check(prompts).filter(isError), roots);
  return {
    prompts,
    roots,
    files,
    names: [...new Set(entries.map(({ name }) => name!))].sort(),
    located,
    errorsIn: (refs) => errors.filter((error) => refs.some((ref) => isSameFile(ref, error))),
  };
}
