// `promptree preview --export`

import { createPrompts } from "../../index.js";
import { formatPlace, isError, locate } from "../../node/diagnostics.js";
import { shown } from "../../node/files.js";
import type { Project } from "../../node/project.js";
import { publishedConfig } from "../../preview/config/published.js";
import { whatFails } from "../../preview/config/summary.js";
import { exportSite } from "../../preview/export.js";
import { readProject } from "../../preview/reading.js";
import type { SourceConfig } from "../../preview/snapshot.js";
import { unobserved } from "../../project/unobserved.js";
import { countFiles } from "../../project/unread.js";
import { check } from "../../tools/index.js";
import type { Tree } from "../../types.js";
import { counted, print, warn } from "../terminal.js";

function configWarnings({ problem, caveats, summary }: SourceConfig): string[] {
  return problem ? [`The config cannot run in a browser: ${problem}. ${whatFails(summary)}`] : caveats;
}

function templateWarnings({ roots, options }: Project, trees: Tree[]): string[] {
  const errors = locate(check(createPrompts(trees, unobserved(options))).filter(isError), roots);
  return errors.map((error) => `${formatPlace(error)} will fail on the site: ${error.message}`);
}

export async function publish(project: Project, folder: string): Promise<void> {
  const { configPath, options } = project;
  const { snapshot } = readProject(project);
  const { roots, examples } = snapshot;
  const published = configPath === undefined ? undefined : await publishedConfig(configPath, options);
  const trees = roots.map(({ files }) => files);
  const warnings = [
    ...snapshot.warnings,
    ...(published ? configWarnings(published.config) : []),
    ...templateWarnings(project, trees),
  ];
  for (const warning of warnings) warn(warning);
  exportSite(folder, { ...snapshot, config: published?.config });

  print(
    `Wrote ${shown(folder)}. It publishes your templates, config and examples to anyone who can open it:`,
  );
  print(`  ${counted(countFiles(trees), "file")} of ${roots.map(({ label }) => label).join(", ")}`);
  print(`  ${counted(examples.length, "examples file")}`);
  for (const path of published?.files ?? []) print(`  ${path}`);
  for (const name of published?.packages ?? []) print(`  the package ${name}`);
}
