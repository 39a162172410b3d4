import { resolve } from "node:path";
import { PromptError } from "../errors.js";
import { prepareModule, type ModuleProject } from "../node/module-config.js";
import { loadProject } from "../node/project.js";

/** `roots` and `out` win over those of `promptree.config.js`. */
export interface PluginOptions {
  /** The prompt folders, the one that wins first. */
  roots?: string | readonly string[];
  /** Where the generated module goes, such as `src/prompts.gen.ts`. */
  out?: string;
  /** The config file. The default is the nearest, in `cwd` or above it. */
  config?: string;
  /** Where these paths start. The default is Vite's `root`. */
  cwd?: string;
}

export function folderOf({ cwd = "." }: PluginOptions, viteRoot: string): string {
  return resolve(viteRoot, cwd);
}

/** @throws PromptError if the config is not valid, or nothing gives `out`. */
export async function loadViteProject(options: PluginOptions, viteRoot: string): Promise<ModuleProject> {
  const { out, ...project } = await loadProject({ ...options, cwd: folderOf(options, viteRoot) });
  if (out !== undefined) return prepareModule({ ...project, out });
  throw new PromptError(
    'Say where the generated module goes: `promptree({ out: "src/prompts.gen.ts" })`, or `out` in promptree.config.js',
  );
}
