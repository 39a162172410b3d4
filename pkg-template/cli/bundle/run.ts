import { declarationPath } from "../../codegen/index.js";
import { PromptError } from "../../errors.js";
import { bundleProject, staleFiles, writeBundle, type Bundle } from "../../node/bundle.js";
import { BrokenTreeError, formatDiagnostic } from "../../node/diagnostics.js";
import { shown } from "../../node/files.js";
import { prepareModule, type ModuleProject } from "../../node/module-config.js";
import { configPlaces, loadProject } from "../../node/project.js";
import { watchProject } from "../../node/watch/index.js";
import type { OutputFile } from "../../node/write.js";
import { CONFIG_NAMES } from "../../project/names.js";
import { countFiles } from "../../project/unread.js";
import { forever, UsageError } from "../exit.js";
import { counted, note, noteColors, report, warn } from "../terminal.js";

interface Flags {
  config?: string;
  out?: string;
  watch?: boolean;
  poll?: boolean;
  check?: boolean;
}

async function loadTarget(roots: string[], flags: Flags): Promise<ModuleProject> {
  const { out, ...project } = await loadProject({ roots, out: flags.out, config: flags.config });
  if (out === undefined)
    throw new UsageError(`Say where the module goes, with --out or with \`out\` in ${CONFIG_NAMES[0]}`);
  try {
    declarationPath(shown(out));
  } catch (cause) {
    throw new UsageError((cause as PromptError).message, { cause });
  }
  return prepareModule({ ...project, out });
}

function listed(files: readonly OutputFile[]): string {
  return files.map(({ path }) => shown(path)).join(" and ");
}

function generate(target: ModuleProject): Bundle {
  try {
    return bundleProject(target);
  } catch (error) {
    if (!(error instanceof BrokenTreeError)) throw error;
    for (const diagnostic of error.diagnostics) note(`${formatDiagnostic(diagnostic, noteColors)}\n`);
    throw new PromptError(
      `The templates have ${counted(error.diagnostics.length, "error")}, so nothing was written`,
    );
  }
}

function bundle(target: ModuleProject, { check }: Flags): void {
  const { trees, files, warnings } = generate(target);
  warnings.forEach(warn);
  const count = countFiles(trees);
  if (count === 0) warn(`There are no templates in ${target.roots.map(shown).join(" or ")}`);
  const stale = check ? staleFiles(files) : writeBundle(files);
  if (stale.length === 0) note(`${shown(target.out)} is up to date`);
  else if (!check) note(`Wrote ${listed(stale)} from ${counted(count, "file")}`);
  else throw new PromptError(`Out of date: ${listed(stale)}. Run \`promptree bundle\` without --check`);
}

/** Only a bad start ends it. After that, each failure is reported and the last good module stays. */
function watch(first: ModuleProject, roots: string[], flags: Flags): Promise<never> {
  note(`Watching ${first.roots.map(shown).join(", ")}`);
  watchProject(first, {
    poll: flags.poll,
    persistent: true,
    config: { places: configPlaces(flags), load: () => loadTarget(roots, flags) },
    onChange: (target) => bundle(target, {}),
    onError: report,
  });
  return forever();
}

export async function run(roots: string[], flags: Flags): Promise<void> {
  const target = await loadTarget(roots, flags);
  if (flags.watch) await watch(target, roots, flags);
  else bundle(target, flags);
}
