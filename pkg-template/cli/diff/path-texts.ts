// The ways in which code builds a path, for texts that may be known only in part.

import type { AnyNode } from "acorn";
import type { Source } from "../../node/config/sources.js";
import { ANY, isFull } from "./path-patterns.js";

/** Each text that an expression can have as its value. */
export type Texts = readonly string[];

export const UNKNOWN: Texts = [ANY];

/** An expression with more alternatives than this counts as unknown. */
const MOST_TEXTS = 256;

function combined(parts: readonly Texts[], join: (before: string, next: string) => string): Texts {
  const [first = UNKNOWN, ...rest] = parts;
  return rest.reduce((texts, next) => {
    if (texts.length * next.length > MOST_TEXTS) return UNKNOWN;
    return texts.flatMap((before) => next.map((text) => join(before, text)));
  }, first);
}

export function concatenated(parts: readonly Texts[]): Texts {
  return combined(parts, (before, next) => before + next);
}

export function joined(parts: readonly Texts[]): Texts {
  return combined(parts, (before, next) => `${before}/${next}`);
}

/** A folder's URL ends in a slash. */
function resolvedUrl(base: string, path: string): string {
  const url = base.endsWith("/") ? base + path : `${base}/../${path}`;
  return /\/\.\.?$/.test(url) ? `${url}/` : url;
}

/** What a function of `node:path` or `node:url` gives. A file's URL is kept as its path. */
export function pathFrom(name: string, given: readonly Texts[]): Texts | undefined {
  const [first = UNKNOWN, base] = given;
  switch (name) {
    case "join":
      return joined(given);
    case "resolve":
      return combined(given, (before, next) => (isFull(next) ? next : `${before}/${next}`));
    case "dirname":
      return first.map((path) => `${path}/..`);
    case "URL":
      return base ? combined([base, first], resolvedUrl) : first;
    case "fileURLToPath":
    case "pathToFileURL":
    case "normalize":
      return first;
    default:
      return undefined;
  }
}

/** The values by which a module finds its own place. */
export function ownPlace(node: AnyNode, { file, text }: Source): Texts | undefined {
  const written = text.slice(node.start, node.end);
  if (/^(__filename|import\.meta\.(url|filename))$/.test(written)) return [file];
  if (/^(__dirname|import\.meta\.dir(name)?)$/.test(written)) return [`${file}/..`];
  return written === "process.cwd()" ? ["."] : undefined;
}
