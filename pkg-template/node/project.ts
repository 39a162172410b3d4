// The config file and the arguments, which together say what the tools work on.

import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { setImmediate } from "node:timers";
import { pathToFileURL } from "node:url";
import { PromptError } from "../errors.js";
import { createPrompts } from "../index.js";
import type { Options } from "../types.js";
import { shown } from "./files.js";
import { isJsonObject } from "./json.js";
import { defaultRoot, resolveRoots } from "./roots.js";

/** The second is for packages whose `.js` files are CommonJS. */
export const CONFIG_NAMES = ["promptree.config.js", "promptree.config.mjs"] as const;

const UNREAD_NAMES = ["ts", "mts", "cts", "cjs", "json"].map((ending) => `promptree.config.${ending}`);

/** Paths are absolute. */
export interface Project {
  roots: string[];
  out: string | undefined;
  configPath: string | undefined;
  /** The config, without `roots` and `out`. */
  options: Options;
}

/** `roots` and `out` win over the config's. All paths start from `cwd`. */
export interface ProjectRequest {
  cwd?: string;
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

/** @throws PromptError if the only config is of a kind that is not read, since the defaults would give wrong prompts. */
function findConfig(cwd: string): string | undefined {
  const find = (names: readonly string[]): string | undefined =>
    names.map((name) => resolve(cwd, name)).find(existsSync);
  const [path, unread] = [find(CONFIG_NAMES), find(UNREAD_NAMES)];
  if (path || !unread) return path;
  throw new PromptError(
    `Cannot use '${shown(unread)}': the config must be JavaScript, named ${CONFIG_NAMES.join(" or ")}`,
  );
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
    throw new PromptError(`Cannot use '${shown(path)}': ${reason}`, { cause });
  }
}

/**
 * Reads the config in `cwd`, if there is one, anew on each call. The roots need not exist.
 * @throws PromptError that names the config.
 */
export async function loadProject({ cwd = ".", ...given }: ProjectRequest = {}): Promise<Project> {
  const configPath = findConfig(cwd);
  const { roots, out, ...options }: Options = configPath ? await readConfig(configPath) : {};
  const chosenOut = given.out ?? out;
  return {
    roots: resolveRoots(given.roots?.length ? given.roots : (roots ?? defaultRoot(cwd)), cwd),
    out: chosenOut === undefined ? undefined : resolve(cwd, chosenOut),
    configPath,
    options,
  };
}
