// The code behind an option. A function's own source shows neither the helpers nor the values that it closes over.

import {
  ConfigSources,
  enumFilledBy,
  namesIn,
  type KeyPath,
  type Part,
  type Source,
} from "../../node/config/sources.js";
import { readsOf, type Reads } from "./reads.js";

/** Statements that do nothing by themselves. Any other may change what a function does. */
const DECLARES = /Declaration$|^EmptyStatement$/;

/** Which module these load cannot be told from the top-level statements. */
const LOADS_MODULE = /\b(import|require)\s*\(/;

const LOADED_BY_NAME = /\b(?:import|require)\s*\(\s*["'](.*?)["']/g;

function textOf({ source, node }: Part): string {
  return node ? source.text.slice(node.start, node.end) : source.text;
}

/** @param loadedBy The modules that a part loads by a call. */
function reachedFrom(
  sources: ConfigSources,
  starts: readonly Part[],
  loadedBy: (part: Part) => Source[],
): Part[] {
  const reached = new Map<object, Part>();
  const add = (parts: readonly Part[]): void => {
    for (const part of parts) reached.set(part.node ?? part.source, part);
  };
  add(starts);
  for (const part of reached.values()) {
    const { source, node } = part;
    const isUnparsed = source.statements.length === 0 && /\bfrom\s*["']/.test(source.text);
    add((isUnparsed ? sources.all : loadedBy(part)).map((source) => ({ source })));
    for (const name of new Set(namesIn(node ?? source.statements))) add(sources.binding(source, name));
    if (!node) add(sources.reexports(source));
  }
  return [...reached.values()];
}

export interface OptionCode {
  code: string[];
  reads: Reads;
}

/**
 * @param files The config, and then the files that it imports.
 * @param originOf Gives a file's real path.
 */
export function codeFinder(
  files: readonly string[],
  originOf: (file: string) => string,
): (path: KeyPath) => OptionCode {
  const sources = new ConfigSources(files);
  const effects = sources.all.flatMap((source) =>
    source.statements
      .filter((node) => !DECLARES.test(node.type) && !("directive" in node) && !enumFilledBy(source, node))
      .map((node) => ({ source, node })),
  );

  const mayLoad = (part: Part): Source[] => (LOADS_MODULE.test(textOf(part)) ? sources.all : []);
  const loads = (part: Part): Source[] =>
    [...textOf(part).matchAll(LOADED_BY_NAME)].flatMap(
      ([, name]) => sources.target(name!, part.source) ?? [],
    );
  const known = new Map<string, OptionCode>();

  function find(path: KeyPath): OptionCode {
    const starts = [...sources.option(path), ...effects];
    return {
      code: reachedFrom(sources, starts, mayLoad).map(textOf),
      reads: readsOf(sources, reachedFrom(sources, starts, loads), originOf),
    };
  }

  return (path) => {
    const key = path.join(".");
    if (!known.has(key)) known.set(key, find(path));
    return known.get(key)!;
  };
}
