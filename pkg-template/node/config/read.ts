// Runs a config, and checks what it exports.

import { pathToFileURL } from "node:url";
import { PromptError } from "../../errors.js";
import type { Options } from "../../types.js";
import { readText, shown } from "../files.js";
import { ConfigError, SourceError } from "./error.js";
import { importNatively } from "./native.js";
import { plainFiles } from "./plain.js";
import { withTimeout } from "./timeout.js";
import { validate } from "./validate.js";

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
    const module = await withTimeout(importNatively(url).catch(() => undefined));
    if (module) return module;
  }
  const { Modules } = await import("./modules.js");
  return withTimeout(new Modules(files).load(path));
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
  // So that a config which is missing or not UTF-8 gets the error of any other such file.
  readText(path);
  try {
    const exports = await run(path, files);
    return { config: await validate(exports.default, [...files]), files: [...files] };
  } catch (cause) {
    throw new ConfigError(`Cannot use '${shown(path)}': ${describe(cause)}`, [...files], { cause });
  }
}
