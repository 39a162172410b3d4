// Reads a project from disk for the page.

import { createHash } from "node:crypto";
import { basename, relative, resolve, sep } from "node:path";
import { inlineEngine } from "../engine/inline-engine.js";
import { Library, split } from "../engine/library.js";
import { PromptError } from "../errors.js";
import { localDisk } from "../node/disk.js";
import { shown } from "../node/files.js";
import type { Project } from "../node/project.js";
import { sharedRoots } from "../node/shared.js";
import type { Disk } from "../project/disk.js";
import type { Unsaved } from "../project/reader.js";
import type { Options, Tree } from "../types.js";
import { confinedTo } from "./confinement.js";
import { readForPage } from "./contents.js";
import type { Snapshot } from "./snapshot.js";

export interface Reading {
  snapshot: Omit<Snapshot, "live" | "config">;
  /** For each root, where each of its files is on disk, whether or not it was read. */
  locations: readonly ReadonlyMap<string, string>[];
}

/** The paths that are templates or that a template names. */
export function pathsInUse(trees: Tree[], options: Options): string[] {
  return split(Library.open(inlineEngine, trees, options).run((wasm, id) => wasm.filesInUse(id, true)));
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

function linkWarning(location: string): string {
  return `'${shown(location)}' is left out: its link leads to no visible file in the roots`;
}

/** The page is shown nothing from outside the roots. */
function confinedDisk(roots: readonly string[], onHiddenLink: (location: string) => void): Disk {
  const disk = localDisk(onHiddenLink);
  const isInside = confinedTo(roots);
  return {
    ...disk,
    read(location) {
      if (!isInside(location)) throw new PromptError(linkWarning(location));
      return disk.read(location);
    },
  };
}

export function readProject(project: Project, unsaved?: readonly Unsaved[]): Reading {
  const { roots, options } = project;
  const isShared = sharedRoots(project);
  const hiddenLinks: string[] = [];
  const disk = confinedDisk(roots, (link) => hiddenLinks.push(link));
  const { trees, examples, styles, locations, warnings } = readForPage({
    engine: inlineEngine,
    disk,
    roots,
    options,
    unsaved,
  });
  warnings.push(...hiddenLinks.map(linkWarning));

  const labelOf = (root: string) => relative(".", root).replaceAll(sep, "/") || ".";
  const snapshot = {
    id: hashOf(roots.join("\0")),
    home: hashOf(resolve(".")),
    name: basename(resolve(".")),
    roots: roots.map((root, index) => ({
      label: labelOf(root),
      files: trees[index]!,
      ...(isShared[index] && { shared: true as const }),
    })),
    examples,
    styles,
    warnings,
  };
  return { snapshot, locations };
}
