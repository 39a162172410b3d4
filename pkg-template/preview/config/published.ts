// A config for a static site. It is made from source alone, since a value that Node computed may be a secret.

import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type * as Esbuild from "esbuild";
import { isFile } from "../../node/config/candidates.js";
import { resolveImport } from "../../node/config/resolve.js";
import { readText } from "../../node/files.js";
import type { Options } from "../../types.js";
import type { Linked, OptionsSummary, SourceConfig } from "../snapshot.js";
import { caveatsOf, caveatsOfPackage } from "./caveats.js";
import { withoutEnvironment } from "./environment.js";
import { collectModules } from "./modules.js";
import { summarize } from "./summary.js";
import { writtenOptions } from "./written.js";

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

function beside(configPath: string, path: string): string {
  return resolve(dirname(configPath), path);
}

/** The files that are no package's. `text` takes the place of the config's own. */
function ownSources(
  configPath: string,
  text: string,
  files: readonly string[],
): { path: string; source: string }[] {
  return files
    .filter((path) => !packageOf(path))
    .map((path) => ({
      path,
      source: path === basename(configPath) ? text : readText(beside(configPath, path)),
    }));
}

async function bundle(
  configPath: string,
  text: string,
  esbuild: typeof Esbuild,
  nodeEnv: string,
): Promise<{ code: string; files: string[] }> {
  const plugin: Esbuild.Plugin = {
    name: "promptree-config",
    setup(bundler) {
      // The `external` option would keep `promptree/providers` out too.
      bundler.onResolve({ filter: /^promptree$/ }, () => ({ external: true }));
      bundler.onLoad({ filter: /\.m?[jt]s$/ }, ({ path }) =>
        path === realpathSync(configPath) ? { contents: text, loader: "default" } : undefined,
      );
    },
  };
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: [configPath],
    absWorkingDir: dirname(configPath),
    bundle: true,
    format: "esm",
    platform: "browser",
    define: { "process.env.NODE_ENV": nodeEnv },
    // This also removes the paths of this computer.
    minify: true,
    keepNames: true,
    write: false,
    metafile: true,
    logLevel: "silent",
    plugins: [plugin],
  });
  const { inputs } = Object.values(metafile.outputs)[0]!;
  const isPublished = (path: string) => !packageOf(path) || (inputs[path]?.bytesInOutput ?? 0) > 0;
  const files = Object.keys(metafile.inputs).filter(
    (path) => isPublished(path) && isFile(beside(configPath, path)),
  );
  return { code: outputFiles[0]!.text, files };
}

async function bundled(configPath: string, text: string, esbuild: typeof Esbuild): Promise<Packed> {
  try {
    // Packages read NODE_ENV to choose their warnings, and must run without it. The project's own code gets no
    // made-up value, since its text may depend on that.
    let { code, files } = await bundle(configPath, text, esbuild, "undefined");
    if (ownSources(configPath, text, files).some(({ source }) => source.includes("NODE_ENV")))
      ({ code, files } = await bundle(configPath, text, esbuild, "process.env.NODE_ENV"));
    return { ...(await collectModules("promptree.config.js", code, async () => undefined)), files };
  } catch (error) {
    const [first] = (error as Partial<Esbuild.BuildFailure>).errors ?? [];
    if (!first) throw error;
    return { modules: [], files: [], problem: [first.location?.file, first.text].filter(Boolean).join(": ") };
  }
}

/** The project's own modules, as Open folder takes them. */
async function unbundled(configPath: string, text: string): Promise<Packed> {
  const { modules, problem } = await collectModules(basename(configPath), text, async (path) => {
    const location = beside(configPath, path);
    return isFile(location) ? readText(location) : undefined;
  });
  return {
    modules,
    files: modules.map(({ path }) => path),
    problem: problem && `${problem}; with esbuild installed, an export bundles what the config imports`,
  };
}

/** Has a value only where the config's text spells it out, and no code has changed it since. */
function publishedSummary(configPath: string, options: Options): OptionsSummary {
  const summary = summarize(options);
  const { settings, written } = writtenOptions(basename(configPath), readText(configPath)).summary;
  const globals = Object.entries(written.globals).filter(([name, value]) =>
    isDeepStrictEqual(value, Reflect.get(options.globals ?? {}, name)),
  );
  const areLimitsWritten = isDeepStrictEqual(settings.limits, options.limits);
  return {
    ...summary,
    settings: { ...summary.settings, limits: areLimitsWritten ? settings.limits : undefined },
    written: {
      globals: Object.fromEntries(globals),
      defaultSystem: written.defaultSystem === options.defaultSystem ? written.defaultSystem : undefined,
    },
    unknown: areLimitsWritten ? [] : ["limits"],
  };
}

export async function publishedConfig(configPath: string, options: Options): Promise<PublishedConfig> {
  const { text, caveats } = withoutEnvironment(basename(configPath), readText(configPath));
  const esbuild = resolveImport("esbuild", configPath, "require");
  const { files, ...linked } = esbuild
    ? await bundled(configPath, text, createRequire(configPath)(esbuild))
    : await unbundled(configPath, text);
  const own = ownSources(configPath, text, files).reverse();
  const packages = [...new Set(files.flatMap((path) => packageOf(path) ?? []))].sort();
  const sourcesOf = (name: string) =>
    files
      .filter((path) => packageOf(path) === name)
      .map((path) => readFileSync(beside(configPath, path), "utf8"));
  caveats.push(...caveatsOf(own), ...packages.flatMap((name) => caveatsOfPackage(name, sourcesOf(name))));
  return {
    config: { kind: "source", ...linked, caveats, summary: publishedSummary(configPath, options) },
    files: own.map(({ path }) => path),
    packages,
  };
}
