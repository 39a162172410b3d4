// From a project to its generated module, for the command line and the Vite plugin.

import { existsSync } from "node:fs";
import { generateModule, isGenerated } from "../codegen/index.js";
import { PromptError } from "../errors.js";
import { check } from "../tools/index.js";
import { openForTools, toolsEngine } from "../tools/libraries.js";
import type { Options, Tree } from "../types.js";
import { capitalsWarnings } from "./capitals.js";
import { BrokenTreeError } from "./diagnostics.js";
import { removeOldDrafts } from "./drafts.js";
import { erbWarning, refuseOnlyErb } from "./erb.js";
import { readText, shown } from "./files.js";
import type { ModuleProject } from "./module-config.js";
import { judge } from "./policy.js";
import { refuseOnlyPlainText, scan, type Scan } from "./scan.js";
import { replaceFiles, type OutputFile } from "./write.js";

export interface Bundle {
  trees: Tree[];
  files: OutputFile[];
  warnings: string[];
}

/** What a module is made from. */
export interface Sources extends Pick<Scan, "trees" | "treesWithErb"> {
  readWarnings: string[];
}

/** @throws PromptError if a file cannot be read, or if the roots hold only files that are no templates. */
export function readSources(roots: readonly string[], options: Options): Sources {
  const found = scan(toolsEngine, roots, options);
  refuseOnlyErb(found);
  refuseOnlyPlainText(found);
  const { trees, treesWithErb, linkWarnings } = found;
  return {
    trees,
    treesWithErb,
    readWarnings: [erbWarning(found) ?? [], capitalsWarnings(found), linkWarnings].flat(),
  };
}

/**
 * Reads the roots and generates the module. Nothing is written.
 * @throws BrokenTreeError if a template cannot render, or PromptError if a file cannot be read.
 */
export function bundleProject(project: ModuleProject): Bundle {
  const { roots, options, buildWarnings } = project;
  const { trees, treesWithErb, readWarnings } = readSources(roots, options);
  const prompts = openForTools(treesWithErb, options);
  const verdict = judge(check(prompts), roots);
  if (verdict.errors.length > 0) throw new BrokenTreeError(verdict.errors);
  const warnings = [...readWarnings, ...verdict.warnings, ...buildWarnings];
  return { trees, files: generateModule({ ...project, trees }, prompts), warnings };
}

/**
 * The files that are missing or out of date. Line endings do not count, since Git may change them.
 * @throws PromptError if one of them is a file that promptree did not generate.
 */
export function staleFiles(files: readonly OutputFile[]): OutputFile[] {
  return files.filter(({ path, text }) => {
    if (!existsSync(path)) return true;
    const old = readText(path).replaceAll("\r\n", "\n");
    if (isGenerated(old)) return old !== text;
    throw new PromptError(`promptree did not generate '${shown(path)}', so it will not overwrite it`);
  });
}

/** Writes the files that are stale, and returns them. */
export function writeBundle(files: readonly OutputFile[]): OutputFile[] {
  const stale = staleFiles(files);
  for (const { path } of files) removeOldDrafts(path);
  replaceFiles(stale);
  return stale;
}
