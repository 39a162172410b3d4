// Reads a project from disk for the page.

import { createHash } from "node:crypto";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { inlineEngine } from "../engine/inline-engine.js";
import { Library, split } from "../engine/library.js";
import { PromptError } from "../errors.js";
import { localDisk } from "../node/disk.js";
import { readText, shown } from "../node/files.js";
import type { Project } from "../node/project.js";
import { sharedRoots } from "../node/shared.js";
import type { Disk } from "../project/disk.js";
import type { Unsaved } from "../project/reader.js";
import type { Options, Tree } from "../types.js";
import { collectConfig } from "./config-modules.js";
import { confinedTo } from "./confinement.js";
import { readForPage } from "./contents.js";
import type { Config, OptionsSummary, Snapshot } from "./snapshot.js";
import { toolchainFor } from "./toolchain.js";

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

function summarize(options: Options): OptionsSummary {
  const { jinja2, limits, filters = {}, globals = {}, schemas = {}, defaultSystem, countTokens } = options;
  const names = (callable: boolean) =>
    Object.entries(Object.getOwnPropertyDescriptors(globals))
      .filter(([, { value }]) => (typeof value === "function") === callable)
      .map(([name]) => name);
  return {
    settings: { jinja2, limits },
    filters: Object.keys(filters),
    functions: names(true),
    values: names(false),
    schemas: Object.keys(schemas),
    defaultSystem: defaultSystem !== undefined,
    countTokens: countTokens !== undefined,
  };
}

async function readConfig(path: string, options: Options, files: string[]): Promise<Config> {
  const config = await collectConfig(
    basename(path),
    async (module) => {
      const location = resolve(dirname(path), module);
      files.push(location);
      try {
        return readText(location);
      } catch {
        return undefined;
      }
    },
    toolchainFor(path),
  );
  return { ...config, summary: summarize(options) };
}

function leftOut(location: string): string {
  return `'${shown(location)}' is left out: its link leads to no visible file in the roots`;
}

/** The page is shown nothing from outside the roots. */
function confinedDisk(roots: readonly string[], onHiddenLink: (location: string) => void): Disk {
  const disk = localDisk(onHiddenLink);
  const isInside = confinedTo(roots);
  return {
    ...disk,
    read(location) {
      if (!isInside(location)) throw new PromptError(leftOut(location));
      return disk.read(location);
    },
  };
}

export async function readProject(project: Project, unsaved?: readonly Unsaved[]): Promise<Reading> {
  const { roots, options, configPath } = project;
  const isShared = sharedRoots(project);
  const hiddenLinks: string[] = [];
  const disk = confinedDisk(roots, (link) => hiddenLinks.push(link));
  const { trees, examples, locations, warnings } = readForPage({
    engine: inlineEngine,
    disk,
    roots,
    options,
    unsaved,
  });
  warnings.push(...hiddenLinks.map(leftOut));

  const configFiles: string[] = [];
  const labelOf = (root: string) => relative(".", root).replaceAll(sep, "/") || ".";
  const snapshot = {
    id: createHash("sha256").update(roots.join("\0")).digest("hex").slice(0, 16),
    name: basename(resolve(".")),
    roots: roots.map((root, index) => ({
      label: labelOf(root),
      files: trees[index]!,
      ...(isShared[index] && { shared: true as const }),
    })),
    examples,
    config: configPath === undefined ? undefined : await readConfig(configPath, options, configFiles),
    warnings,
  };
  return { snapshot, locations, configFiles };
}
