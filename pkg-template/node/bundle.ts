// From a project to its generated module, for the command line and the Vite plugin.

import { existsSync } from "node:fs";
import { generateModule, isGenerated } from "../codegen/index.js";
import { PromptError } from "../errors.js";
import { createPrompts } from "../index.js";
import { check } from "../tools/index.js";
import type { Tree } from "../types.js";
import { BrokenTreeError, isError, locate } from "./diagnostics.js";
import { erbWarning, refuseOnlyErb } from "./erb.js";
import { readText, shown } from "./files.js";
import type { Project } from "./project.js";
import { refuseOnlyPlainText, scan } from "./tree.js";
import { replaceFiles, type OutputFile } from "./write.js";

export interface Bundle {
  trees: Tree[];
  files: OutputFile[];
  warnings: string[];
}

/**
 * Reads the roots and generates the module. Nothing is written.
 * @throws BrokenTreeError if a template cannot render, or PromptError if a file cannot be read.
 */
export function bundleProject({ roots, options, out, configPath }: Project & { out: string }): Bundle {
  const found = scan(roots, options);
  const { trees, treesWithErb } = found;
  refuseOnlyErb(found);
  refuseOnlyPlainText(found);
  const errors = locate(check(createPrompts(treesWithErb, options)).filter(isError), roots);
  // An unknown name is no certain failure: the app may open the exported `tree` with filters of its own.
  const certain = errors.filter(({ code }) => code !== "unknown-name");
  if (certain.length > 0) throw new BrokenTreeError(certain);
  const unknown = errors.map(({ file, line, column, message }) => `${file}:${line}:${column}: ${message}`);
  const warnings = [erbWarning(found) ?? [], found.linkWarnings, unknown].flat();
  return { trees, files: generateModule({ trees, options, out, configPath }), warnings };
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
  replaceFiles(stale);
  return stale;
}
