// Reads a project from disk for the page.

import { createHash } from "node:crypto";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { inlineEngine } from "../engine/inline-engine.js";
import { Library, split } from "../engine/library.js";
import { EXAMPLES_ENDING } from "../node/examples.js";
import { readText, shown } from "../node/files.js";
import type { Project } from "../node/project.js";
import { walk } from "../node/walk.js";
import type { Options, Tree } from "../types.js";
import { collectConfig } from "./config-modules.js";
import { confinedTo } from "./confinement.js";
import type { Config, ExamplesFile, OptionsSummary, Snapshot } from "./snapshot.js";
import { readUsedFiles } from "./used-files.js";

export interface Reading {
  snapshot: Omit<Snapshot, "live">;
  /** For each root, where each of its files is on disk, whether or not it was read. */
  locations: readonly ReadonlyMap<string, string>[];
  /** The config and what it imports. */
  configFiles: string[];
}

/** The paths that are templates or that a template names. */
export function filesInUse(trees: Tree[], options: Options): string[] {
  return split(Library.open(inlineEngine, trees, options).run((wasm, id) => wasm.filesInUse(id, true)));
}

function summarize({ jinja2, limits, filters = {}, globals = {}, defaultSystem }: Options): OptionsSummary {
  const names = (callable: boolean) =>
    Object.entries(Object.getOwnPropertyDescriptors(globals))
      .filter(([, { value }]) => (typeof value === "function") === callable)
      .map(([name]) => name);
  return {
    settings: { jinja2, limits },
    filters: Object.keys(filters),
    functions: names(true),
    values: names(false),
    defaultSystem: defaultSystem !== undefined,
  };
}

async function readConfig(path: string, options: Options, files: string[]): Promise<Config> {
  const config = await collectConfig(basename(path), async (module) => {
    const location = resolve(dirname(path), module);
    files.push(location);
    try {
      return readText(location);
    } catch {
      return undefined;
    }
  });
  return { ...config, summary: summarize(options) };
}

/** A file that cannot be read costs a warning and not the page, which is where it will be put right. */
export async function readProject({ roots, options, configPath }: Project): Promise<Reading> {
  const warnings: string[] = [];
  const warn = (error: unknown) => void warnings.push((error as Error).message);
  const isInside = confinedTo(roots);
  const leaveOut = (location: string) =>
    void warnings.push(`'${shown(location)}' is left out: its link leads to no visible file in the roots`);
  const read = (location: string): string | undefined => {
    try {
      if (isInside(location)) return readText(location);
      leaveOut(location);
    } catch (error) {
      warn(error);
    }
  };

  const listings = roots.map((root) =>
    Object.fromEntries(
      walk(root, warn, leaveOut).flatMap((entry) => (entry.isFolder ? [] : [[entry.path, entry.location]])),
    ),
  );
  // With locations in place of texts, opening them cleans the paths.
  const locations = Library.open(inlineEngine, listings, options).contents.roots;
  const trees = await readUsedFiles(locations, read, (trees) => filesInUse(trees, options));

  const examples = new Map<string, ExamplesFile>();
  for (const [root, files] of locations.entries()) {
    for (const [path, location] of files) {
      const name = path.slice(0, -EXAMPLES_ENDING.length);
      const text = path.endsWith(EXAMPLES_ENDING) && !examples.has(name) ? read(location) : undefined;
      if (text !== undefined) examples.set(name, { name, root, path, text });
    }
  }

  const configFiles: string[] = [];
  const labelOf = (root: string) => relative(".", root).replaceAll(sep, "/") || ".";
  const snapshot = {
    id: createHash("sha256").update(roots.join("\0")).digest("hex").slice(0, 16),
    name: basename(resolve(".")),
    roots: roots.map((root, index) => ({ label: labelOf(root), files: trees[index]! })),
    examples: [...examples.values()],
    config: configPath === undefined ? undefined : await readConfig(configPath, options, configFiles),
    warnings,
  };
  return { snapshot, locations, configFiles };
}
