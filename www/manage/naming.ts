// Which files a name stands for, and the paths that a new name gives them.

import { EXAMPLES_ENDING, isPassedOver } from "../../pkg-template/project/names.js";
import type { FileRef } from "../../pkg-template/tools/types.js";
import { baseName, folderOf, keyOf } from "../files.js";
import type { State } from "../state/store.js";
import type { Moves, OutlinedFile } from "../worker/protocol.js";

export type NewKind = "prompt" | "system" | "partial" | "variant";

const NAME_PART = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]*(?<![. ])$/u;
const VARIANT = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*(?<!\.)$/u;
const ENDING = /\.(jinja2?|j2|prompt|system_prompt|txt|md)$/;

function checkedName(typed: string, isPartial: boolean): string {
  const name = typed.trim().normalize();
  if (!name.split("/").every((part) => NAME_PART.test(part) && !isPassedOver(part)) || ENDING.test(name)) {
    throw new Error("Write a name such as tasks/summarize, with no extension.");
  }
  const isMarked = baseName(name).startsWith("_");
  return isPartial && !isMarked ? `${folderOf(name)}_${baseName(name)}` : name;
}

function checkedVariant(typed: string): string {
  const variant = typed.trim().normalize();
  if (!VARIANT.test(variant)) throw new Error("Write a variant such as fr or acme.");
  return variant;
}

function isSystem(path: string): boolean {
  return /\.system_prompt[.+]/.test(baseName(path));
}

/** A name can be taken by a file with any of several endings, so comparing paths is not enough. */
function refuseTaken(
  others: OutlinedFile[],
  { name, variant, path }: Pick<OutlinedFile, "name" | "variant" | "path">,
): void {
  const taken = others.find(
    (other) => other.name === name && other.variant === variant && isSystem(other.path) === isSystem(path),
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
  return [
    ...filesIn(state).filter((other) => other.name === name || other.name === `${name}/instructions`),
    ...examples
      .filter(({ path }) => path === name + EXAMPLES_ENDING)
      .map(({ root, path }) => ({ root, path })),
  ].filter(({ root }) => root === file.root || !roots[root]?.shared);
}

function withVariant({ path, variant: old }: OutlinedFile, variant: string): string {
  const at = path.lastIndexOf(old === undefined ? "." : "+");
  return `${path.slice(0, at)}+${variant}${path.slice(old === undefined ? at : at + old.length + 1)}`;
}

/** @throws Error that says why the name will not do. */
export function movesFor(state: State, file: OutlinedFile, typed: string): Moves {
  const old = nameOf(file);
  if (typed.trim() === old) return new Map();
  if (file.variant !== undefined) {
    const variant = checkedVariant(typed);
    refuseTaken(filesIn(state), { ...file, variant });
    return new Map([[keyOf(file), withVariant(file, variant)]]);
  }
  const isPartial = baseName(old).startsWith("_");
  const name = checkedName(typed, isPartial);
  if (!isPartial && baseName(name).startsWith("_")) throw new Error("Only a partial's name starts with _.");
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
    refuseTaken(inRoot(root), { ...current, variant });
    return { root, path: withVariant(current, variant) };
  }
  const name = checkedName(typed, kind === "partial");
  const path = `${name}.${kind === "system" ? "system_prompt" : "prompt"}.jinja`;
  refuseTaken(inRoot(0), { name, path });
  return { root: 0, path };
}
