// Checks what a config exports, and finds the line of an option that is wrong.

import { PromptError } from "../../errors.js";
import { createPrompts } from "../../index.js";
import { isJsonObject } from "../../project/json-values.js";
import type { Options } from "../../types.js";
import { resolveRoots } from "../roots.js";
import { SourceError } from "./error.js";

function faultIn(config: Options): PromptError | undefined {
  const { roots, out } = config;
  if (out !== undefined && (typeof out !== "string" || out === "")) {
    return new PromptError("`out` must be a path");
  }
  try {
    createPrompts({}, config);
    if (roots !== undefined) resolveRoots(roots);
    return undefined;
  } catch (error) {
    if (error instanceof PromptError) return error;
    throw error;
  }
}

/** The keys that lead to the smallest part of the value that still fails, such as `["filters", "shout"]`. */
function pathToFault(value: unknown, fails: (value: object) => boolean, depth = 2): string[] {
  if (depth === 0 || !isJsonObject(value) || fails({})) return [];
  const [key, inner] = Object.entries(value).find(([key, inner]) => fails({ [key]: inner })) ?? [];
  if (key === undefined) return [];
  return [key, ...pathToFault(inner, (part) => fails({ [key]: part }), depth - 1)];
}

/** @param files The config, and then the files that it imports. */
export async function validate(config: unknown, files: readonly string[]): Promise<Options> {
  if (!isJsonObject(config) || config instanceof Promise) {
    throw new PromptError("Its default export must be an object, as in `export default defineConfig({ … })`");
  }
  const fault = faultIn(config);
  if (!fault) return config;
  const path = pathToFault(config, (part) => faultIn(part)?.message === fault.message);
  const { ConfigSources } = await import("./sources.js");
  const parts = new ConfigSources(files).option(path);
  // Of the properties that have the key, the last one wins.
  const part = parts.findLast(({ node }) => node?.type === "Property") ?? parts[0];
  if (!part?.node) throw fault;
  const line = part.source.text.slice(0, part.node.start).split("\n").length;
  throw new SourceError(fault.message, part.source.file, line, { cause: fault });
}
