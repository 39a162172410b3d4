// The tsconfig.json that is nearest to a file. A broken one stops nothing that can do without it.

import { dirname } from "node:path";
import {
  createPathsMatcher,
  findTsconfig,
  getTsconfig,
  parseTsconfig,
  type TsConfigResult,
} from "get-tsconfig";
import { PromptError } from "../../errors.js";
import { readText, shown } from "../files.js";

export function tsconfigFor(file: string): TsConfigResult | undefined {
  try {
    return getTsconfig(dirname(file), "tsconfig.json", new Map()) ?? undefined;
  } catch {
    // Reporting a broken tsconfig.json is the compiler's job, and the app may not use it at all.
    return undefined;
  }
}

/** The paths that the option `paths` gives for an import. */
export function aliasedPaths(specifier: string, importer: string): string[] {
  const tsconfig = tsconfigFor(importer);
  try {
    return (tsconfig && createPathsMatcher(tsconfig)?.(specifier)) ?? [];
  } catch {
    // The config has loaded without the invalid `paths`.
    return [];
  }
}

/** Why the `paths` of a file's tsconfig.json cannot be used, if they cannot. */
export function tsconfigProblem(file: string): string | undefined {
  const path = findTsconfig(dirname(file), "tsconfig.json", new Map());
  if (path === undefined) return undefined;
  try {
    // The parser would take a file in UTF-16 for one with no options.
    readText(path);
    createPathsMatcher({ path, config: parseTsconfig(path, new Map()) });
    return undefined;
  } catch (error) {
    const { message } = error as Error;
    return error instanceof PromptError ? message : `'${shown(path)}' cannot be used: ${message}`;
  }
}
