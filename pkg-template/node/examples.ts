// `<name>.examples.json`: sample inputs for the tools.

import { PromptError } from "../errors.js";
import { readText, shown } from "./files.js";
import { isJsonObject, parseObject } from "./json.js";
import { resolveRoots, type Folders } from "./roots.js";
import { walk, type OnUnreadable } from "./walk.js";

export const EXAMPLES_ENDING = ".examples.json";

/** Inputs by their label. */
export type Labelled = Record<string, Record<string, unknown>>;
/** By the prompt's name. */
export type Examples = Record<string, Labelled>;

/** Where each name's examples are, sorted by name. An earlier root's file hides a later one's. */
export function findExamples(roots: Folders, onError?: OnUnreadable): Map<string, string> {
  const files = resolveRoots(roots)
    .toReversed()
    .flatMap((root) => walk(root, onError))
    .filter(({ path, isFolder }) => !isFolder && path.endsWith(EXAMPLES_ENDING))
    .map(({ path, location }) => [path.slice(0, -EXAMPLES_ENDING.length).normalize(), location] as const);
  return new Map(files.sort(([a], [b]) => Number(a > b) - Number(a < b)));
}

export function readExampleFile(location: string): Labelled {
  const source = `'${shown(location)}'`;
  const examples = parseObject(readText(location), source);
  for (const [label, inputs] of Object.entries(examples)) {
    if (isJsonObject(inputs)) continue;
    const form = '{ "label": { "input": … } }';
    throw new PromptError(
      `${JSON.stringify(label)} in ${source} is not an object; the file's form is ${form}`,
    );
  }
  return examples as Labelled;
}

/** @throws PromptError that names the file at fault, unless `onError` takes it. That file is then left out. */
export function readExamples(roots: Folders, onError?: OnUnreadable): Examples {
  const entries = [...findExamples(roots, onError)].flatMap(([name, file]) => {
    try {
      return [[name, readExampleFile(file)] as const];
    } catch (error) {
      if (!onError) throw error;
      onError(error, file);
      return [];
    }
  });
  return Object.fromEntries(entries);
}
