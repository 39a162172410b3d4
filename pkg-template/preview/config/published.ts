// A config for a static site. It is made from source alone, since a value that Node computed may be a secret.

import { createRequire } from "node:module";
import { basename, dirname, resolve } from "node:path";
import type * as Esbuild from "esbuild";
import { isFile } from "../../node/config/candidates.js";
import { resolveImport } from "../../node/config/resolve.js";
import { readText } from "../../node/files.js";
import type { Options } from "../../types.js";
import type { Linked, SourceConfig } from "../snapshot.js";
import { caveatsOf } from "./caveats.js";
import { collectModules } from "./modules.js";
import { summarize } from "./summary.js";

/** `files` are those that the modules were made from, by their paths from the config's folder. */
type Packed = Linked & { files: string[] };

export interface PublishedConfig {
  config: SourceConfig;
  /** The project's files whose code is in it. */
  files: string[];
  packages: string[];
}

function packageOf(path: string): string | undefined {
  return /.*(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
}

async function bundled(configPath: string, esbuild: typeof Esbuild): Promise<Packed> {
  const keepPromptree: Esbuild.Plugin = {
    name: "keep-promptree",
    // The `external` option would keep `promptree/providers` out too.
    setup: (bundler) => bundler.onResolve({ filter: /^promptree$/ }, () => ({ external: true })),
  };
  try {
    const { outputFiles, metafile } = await esbuild.build({
      entryPoints: [configPath],
      absWorkingDir: dirname(configPath),
      bundle: true,
      format: "esm",
      platform: "browser",
      // esbuild would otherwise make up a value.
      define: { "process.env.NODE_ENV": "process.env.NODE_ENV" },
      // This also removes the paths of this computer.
      minify: true,
      keepNames: true,
      write: false,
      metafile: true,
      logLevel: "silent",
      plugins: [keepPromptree],
    });
    const linked = await collectModules("promptree.config.js", outputFiles[0]!.text, async () => undefined);
    return {
      ...linked,
      files: Object.keys(metafile.inputs).filter((path) => isFile(resolve(dirname(configPath), path))),
    };
  } catch (error) {
    const [first] = (error as Partial<Esbuild.BuildFailure>).errors ?? [];
    if (!first) throw error;
    return { modules: [], files: [], problem: [first.location?.file, first.text].filter(Boolean).join(": ") };
  }
}

/** The project's own modules, as Open folder takes them. */
async function unbundled(configPath: string): Promise<Packed> {
  const { modules, problem } = await collectModules(
    basename(configPath),
    readText(configPath),
    async (path) => {
      const location = resolve(dirname(configPath), path);
      return isFile(location) ? readText(location) : undefined;
    },
  );
  return {
    modules,
    files: modules.map(({ path }) => path),
    problem: problem && `${problem}; with esbuild installed, an export bundles what the config imports`,
  };
}

export async function publishedConfig(configPath: string, options: Options): Promise<PublishedConfig> {
  const esbuild = resolveImport("esbuild", configPath, "require");
  const { files: all, ...linked } = esbuild
    ? await bundled(configPath, createRequire(configPath)(esbuild))
    : await unbundled(configPath);
  const files = all.filter((path) => !packageOf(path)).reverse();
  const sources = files.map((path) => ({ path, source: readText(resolve(dirname(configPath), path)) }));
  return {
    config: { kind: "source", ...linked, caveats: caveatsOf(sources), summary: summarize(options) },
    files,
    packages: [...new Set(all.flatMap((path) => packageOf(path) ?? []))].sort(),
  };
}
