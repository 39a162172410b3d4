// Which files a name stands for, and the paths that a new name gives them.

import { EXAMPLES_ENDING, isPassedOver } from "../../pkg-template/project/names.js";
import type { FileRef } from "../../pkg-template/tools/types.js";
import { baseName, folderOf, hasTemplateEnding, keyOf, labelOf, plainPathOf } from "../files.js";
import type { State } from "../state/store.js";
import type { Moves, OutlinedFile } from "../worker/protocol.js";

export type NewKind = "prompt" | "system" | "partial" | "variant";

const NAME_PART = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]*(?<![. ])$/u;
const VARIANT = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*(?<!\.)$/u;
const ENDING = /\.(jinja2?|j2|prompt|system_prompt|txt|md)$/;

export function cleaned(typed: string): string {
  return typed.trim().normalize();
}

function hasPlainParts(path: string): boolean {
  return path.split("/").every((part) => NAME_PART.test(part) && !isPassedOver(part));
}

function checkedName(typed: string, isPartial: boolean): string {
  const name = cleaned(typed);
  if (!hasPlainParts(name) || ENDING.test(name)) {
    throw new Error("Write a name such as tasks/summarize, with no extension.");
  }
  const isMarked = baseName(name).startsWith("_");
  return isPartial && !isMarked ? `${folderOf(name)}_${baseName(name)}` : name;
}

/** The path of a file that is included verbatim. With a template's ending, its text would become code. */
function checkedPath(typed: string): string {
  const path = cleaned(typed);
  if (!hasPlainParts(path) || !baseName(path).includes("."))
    throw new Error("Write a path such as rules/policy.md.");
  if (hasTemplateEnding(path) || path.endsWith(EXAMPLES_ENDING)) {
    throw new Error("This file is included as plain text, so it needs an ending such as .md or .txt.");
  }
  return path;
}

function checkedVariant(typed: string): string {
  const variant = cleaned(typed);
  if (!VARIANT.test(variant)) throw new Error("Write a variant such as fr or acme.");
  return variant;
}

function isSystem(path: string): boolean {
  return /\.system_prompt[.+]/.test(baseName(path));
}

/** A name can be taken by a file with any of several endings, so for a template comparing paths is not enough. */
function refuseTaken(
  others: OutlinedFile[],
  { name, variant, path }: Pick<OutlinedFile, "name" | "variant" | "path">,
): void {
  const taken = others.find((other) =>
    name === undefined
      ? other.path === path
      : other.name === name && other.variant === variant && isSystem(other.path) === isSystem(path),
  );
  if (taken) throw new Error(`${taken.path} exists already.`);
}

function filesIn({ outline }: State): OutlinedFile[] {
  return [...(outline?.files.values() ?? [])];
}

/** What a rename of the file changes: its variant, or else the name that it shares with its relatives. */
export function nameOf(file: OutlinedFile): string {
  return file.variant ?? file.prompt ?? file.name ?? file.path;
}

/** The file with its prompt, system prompt, variants and examples, in each root that is not another package's. */
export function familyOf(state: State, file: OutlinedFile): (FileRef & Partial<OutlinedFile>)[] {
  if (file.variant !== undefined) return [file];
  const name = nameOf(file);
  const { roots, examples } = state.snapshot;
  const isRelative = (other: OutlinedFile) =>
    file.kind === "other"
      ? plainPathOf(other) === name
      : other.name === name || other.name === `${name}/instructions`;
  return [
    ...filesIn(state).filter(isRelative),
    ...examples
      .filter(({ path }) => path === name + EXAMPLES_ENDING)
      .map(({ root, path }) => ({ root, path })),
  ].filter(({ root }) => root === file.root || !roots[root]?.shared);
}

function withVariant({ path, variant: old }: FileRef, variant: string): string {
  const at = path.lastIndexOf(old === undefined ? "." : "+");
  return `${path.slice(0, at)}+${variant}${path.slice(old === undefined ? at : at + old.length + 1)}`;
}

function movesOfIncluded(state: State, file: OutlinedFile, plainPath: string): Moves {
  return new Map(
    familyOf(state, file).map(({ root, path: old, variant }) => {
      const path = variant === undefined ? plainPath : withVariant({ root, path: plainPath }, variant);
      refuseTaken(filesIn(state), { path });
      return [keyOf({ root, path: old }), path];
    }),
  );
}

/** @throws Error that says why the name will not do. */
export function movesFor(state: State, file: OutlinedFile, typed: string): Moves {
  const old = nameOf(file);
  if (cleaned(typed) === old) return new Map();
  if (file.variant !== undefined) {
    const variant = checkedVariant(typed);
    const path = withVariant(file, variant);
    refuseTaken(filesIn(state), { ...file, variant, path });
    return new Map([[keyOf(file), path]]);
  }
  if (file.kind === "other") return movesOfIncluded(state, file, checkedPath(typed));
  const isPartial = baseName(old).startsWith("_");
  const name = checkedName(typed, isPartial);
  if (!isPartial && baseName(name).startsWith("_")) throw new Error("Only a partial's name starts with _.");
  // A variant that has no plain file would come to hide this one.
  const variant = filesIn(state).find((other) => labelOf(other).startsWith(`${name}+`));
  if (variant) throw new Error(`${variant.path} exists already.`);
  return new Map(
    familyOf(state, file).map((member) => {
      if (member.name) refuseTaken(filesIn(state), { ...member, name: name + member.name.slice(old.length) });
      return [keyOf(member), name + member.path.slice(old.length)];
    }),
  );
}

/**
 * Where a new file goes. A variant is of the `current` file.
 * @throws Error that says why the name will not do.
 */
export function newFile(state: State, kind: NewKind, typed: string, current?: OutlinedFile): FileRef {
  const inRoot = (root: number) => filesIn(state).filter((file) => file.root === root);
  if (kind === "variant" && current) {
    const variant = checkedVariant(typed);
    const root = state.snapshot.roots[current.root]?.shared ? 0 : current.root;
    const path = withVariant(current, variant);
    refuseTaken(inRoot(root), { ...current, variant, path });
    return { root, path };
  }
  const name = checkedName(typed, kind === "partial");
  const path = `${name}.${kind === "system" ? "system_prompt" : "prompt"}.jinja`;
  refuseTaken(inRoot(0), { name, path });
  return { root: 0, path };
}
