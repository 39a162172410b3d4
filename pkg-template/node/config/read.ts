// Runs a config, and checks what it exports.

import { pathToFileURL } from "node:url";
import { PromptError } from "../../errors.js";
import { createPrompts } from "../../index.js";
import { isJsonObject } from "../../project/json-values.js";
import type { Options } from "../../types.js";
import { readText, shown } from "../files.js";
import { resolveRoots } from "../roots.js";
import { ConfigError, SourceError } from "./error.js";
import { importNatively } from "./native.js";
import { plainFiles } from "./plain.js";
import { unlessStuck } from "./settle.js";

/** The files that the runtime was asked to import. It would give the same modules again, whatever the disk holds. */
const imported = new Set<string>();

/** Adds the files that it reads to `files`. */
async function run(path: string, files: Set<string>): Promise<{ default?: unknown }> {
  const plain = await plainFiles(path);
  if (plain && !plain.some((file) => imported.has(file))) {
    for (const file of plain) {
      imported.add(file);
      files.add(file);
    }
    const url = pathToFileURL(path).href;
    // The compiler gets a turn after a failure: it accepts more, and its errors have a line.
    const module = await unlessStuck(importNatively(url).catch(() => undefined));
    if (module) return module;
  }
  const { Modules } = await import("./modules.js");
  return unlessStuck(new Modules(files).load(path));
}

function validate(config: unknown): Options {
  if (!isJsonObject(config) || config instanceof Promise) {
    throw new PromptError("Its default export must be an object, as in `export default defineConfig({ … })`");
  }
  createPrompts({}, config);
  const { roots, out } = config as Options;
  if (roots !== undefined) resolveRoots(roots);
  if (out !== undefined && (typeof out !== "string" || out === "")) {
    throw new PromptError("`out` must be a path");
  }
  return config;
}

function describe(error: unknown): string {
  const [reason] = (error instanceof PromptError ? error.message : String(error)).split("\n");
  if (!(error instanceof SourceError)) return reason!;
  return `${shown(error.file)}${error.line ? `:${error.line}` : ""}: ${reason}`;
}

/**
 * `files` are the config and the project files that it imports, each as it is on the disk now.
 * @throws ConfigError
 */
export async function readConfig(path: string): Promise<{ config: Options; files: string[] }> {
  const files = new Set([path]);
  // A file that cannot be read gets the usual message.
  readText(path);
  try {
    return { config: validate((await run(path, files)).default), files: [...files] };
  } catch (cause) {
    throw new ConfigError(`Cannot use '${shown(path)}': ${describe(cause)}`, [...files], { cause });
  }
}
