// The config file and the arguments, which together say what the tools work on.

import { dirname, resolve } from "node:path";
import type { Options } from "../types.js";
import { findConfig } from "./config/find.js";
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

/** A program that only renders never loads the code that runs a config. */
async function configAt(path: string | undefined): Promise<{ config: Options; files: string[] }> {
  return path ? (await import("./config/read.js")).readConfig(path) : { config: {}, files: [] };
}

/**
 * Reads the config, if there is one, anew on each call. The roots need not exist.
 * @throws ConfigError if the config fails, or PromptError if it is not clear which file that is.
 */
export async function loadProject({ cwd = ".", ...given }: ProjectRequest = {}): Promise<Project> {
  const configPath = given.config === undefined ? findConfig(cwd) : resolve(cwd, given.config);
  const folder = configPath ? dirname(configPath) : resolve(cwd);
  const { config, files } = await configAt(configPath);
  const { roots, out, ...options } = config;
  const configOut = out === undefined ? undefined : resolve(folder, out);
  return {
    folder,
    roots: given.roots?.length
      ? resolveRoots(given.roots, cwd)
      : resolveRoots(roots ?? defaultRoot(folder), folder),
    out: given.out === undefined ? configOut : resolve(cwd, given.out),
    configPath,
    configFiles: files,
    options,
  };
}
