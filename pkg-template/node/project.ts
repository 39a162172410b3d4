// The config file and the arguments, which together say what the tools work on.

import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { setImmediate } from "node:timers";
import { pathToFileURL } from "node:url";
import { PromptError } from "../errors.js";
import { createPrompts } from "../index.js";
import { isJsonObject } from "../project/json-values.js";
import type { Options } from "../types.js";
import { ConfigError } from "./config/error.js";
import { findConfig } from "./config/find.js";
import { shown } from "./files.js";
import { defaultRoot, resolveRoots } from "./roots.js";

export { ConfigError } from "./config/error.js";
export { configPlaces } from "./config/find.js";

/** Paths are absolute. */
export interface Project {
  /** Where the config's paths start: its folder, or the working folder if there is no config. */
  folder: string;
  roots: string[];
  out: string | undefined;
  configPath: string | undefined;
  /** The config, and the files that it imports, apart from installed packages. */
  configFiles: string[];
  /** The config, without `roots` and `out`. */
  options: Options;
}

/** `roots` and `out` win over the config's. These paths start from `cwd`. */
export interface ProjectRequest {
  cwd?: string;
  /** The config file. The default is the nearest, in `cwd` or above it. */
  config?: string | undefined;
  roots?: string | readonly string[] | undefined;
  out?: string | undefined;
}

let imports = 0;

/** Runs the file again. What it imports stays cached, since a runtime offers no way to forget that. */
async function importAfresh(path: string): Promise<unknown> {
  delete createRequire(path).cache[realpathSync(path)];
  const module = await import(/* @vite-ignore */ `${pathToFileURL(path).href}?load=${imports++}`);
  return module.default;
}

/** A process with nothing left to wait for would otherwise end in silence, as if all were well. */
function unlessStuck<T>(loading: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    // The extra turn of the event loop makes `beforeExit` fire again, for a later load.
    const giveUp = (): void => {
      setImmediate(() => reject(new PromptError("It has a top-level `await` that never settles")));
    };
    process.once("beforeExit", giveUp);
    loading.finally(() => process.off("beforeExit", giveUp)).then(resolve, reject);
  });
}

async function readConfig(path: string): Promise<Options> {
  try {
    const config = await unlessStuck(importAfresh(path));
    if (!isJsonObject(config) || config instanceof Promise) {
      throw new PromptError(
        "Its default export must be an object, as in `export default defineConfig({ … })`",
      );
    }
    createPrompts({}, config);
    const { roots, out } = config as Options;
    if (roots !== undefined) resolveRoots(roots);
    if (out !== undefined && (typeof out !== "string" || out === ""))
      throw new PromptError("`out` must be a path");
    return config;
  } catch (cause) {
    const [reason] = (cause instanceof PromptError ? cause.message : String(cause)).split("\n");
    throw new ConfigError(`Cannot use '${shown(path)}': ${reason}`, [path], { cause });
  }
}

/**
 * Reads the config, if there is one, anew on each call. The roots need not exist.
 * @throws ConfigError if the config fails, or PromptError if it is not clear which file that is.
 */
export async function loadProject({ cwd = ".", ...given }: ProjectRequest = {}): Promise<Project> {
  const configPath = given.config === undefined ? findConfig(cwd) : resolve(cwd, given.config);
  const folder = configPath ? dirname(configPath) : resolve(cwd);
  const { roots, out, ...options }: Options = configPath ? await readConfig(configPath) : {};
  const chosenOut = given.out ?? (out && resolve(folder, out));
  return {
    folder,
    roots: given.roots?.length
      ? resolveRoots(given.roots, cwd)
      : resolveRoots(roots ?? defaultRoot(folder), folder),
    out: chosenOut === undefined ? undefined : resolve(cwd, chosenOut),
    configPath,
    configFiles: configPath ? [configPath] : [],
    options,
  };
}
