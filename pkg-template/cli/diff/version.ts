// One side of a diff, and what its options are made from.

import type { Examples } from "../../node/examples.js";
import { toJson } from "../../project/json-values.js";
import { contentsOf } from "../../prompts.js";
import type { Prompts } from "../../types.js";
import type { ChangedFiles } from "./changed-files.js";
import { followed } from "./checkout.js";
import type { OptionCode } from "./config-code.js";
import { fullPattern } from "./path-patterns.js";

export interface OptionSources {
  code: string[];
  /** The files that the code can read, and that differ between the two sides. */
  changedFiles: string[];
}

export interface Version {
  side: "old" | "now";
  prompts: Prompts;
  examples: Examples;
  /** The real folders of its roots. */
  roots: string[];
  /** The working folder for its code, since a filter may read a file when it is called. */
  cwd: string;
  /** The paths that its config has opened, as it loaded and in renders. */
  opened: Set<string>;
  /** The real paths of its config and what that imports. */
  modules: string[];
  /** What gives the option at these keys its value. */
  sourcesOf(path: readonly string[]): OptionSources;
  /** Makes the paths in a text the same for both sides. */
  withOrigins(text: string): string;
}

/** A version before its config's code has been looked at. */
export type Loaded = Omit<Version, "modules" | "sourcesOf"> & { configFiles: string[] };

/** A project with no config is spared loading the parsers. */
async function codeIn(configFiles: string[]): Promise<(path: readonly string[]) => OptionCode> {
  if (configFiles.length === 0) return () => ({ code: [], paths: [] });
  return (await import("./config-code.js")).codeFinder(configFiles);
}

/** @param cwd The real working folder. */
export async function withSources(loaded: Loaded, changed: ChangedFiles, cwd: string): Promise<Version> {
  const { prompts, examples, configFiles, withOrigins } = loaded;
  const codeBehind = await codeIn(configFiles);
  const modules = configFiles.map(followed).map(withOrigins);
  const texts = [toJson(examples), ...contentsOf(prompts).roots.flatMap((root) => [...root.values()])];
  const known = new Map<string, OptionSources>();

  function find(path: readonly string[]): OptionSources {
    const { code, paths } = codeBehind(path);
    const mentions = (name: string): boolean => [...code, ...texts].some((text) => text.includes(name));
    const files = paths.flatMap((pattern) =>
      changed.matching(fullPattern(withOrigins(pattern), cwd), { modules, mentions }),
    );
    return { code, changedFiles: [...new Set(files)] };
  }

  function sourcesOf(path: readonly string[]): OptionSources {
    const key = path.join(".");
    if (!known.has(key)) known.set(key, find(path));
    return known.get(key)!;
  }

  return { ...loaded, modules, sourcesOf };
}
