import { statSync, type Stats } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PromptError } from "../errors.js";
import { isJsonObject } from "../project/json-values.js";
import type { AnySignatures, Signatures } from "../types.js";
import { cannot } from "./files.js";
import { loadPrompts, type LoadedPrompts, type LoadOptions } from "./load.js";
import { loadProject, type ProjectRequest } from "./project.js";

export type OpenOptions = Pick<LoadOptions, "watch">;

function pathOf(place: unknown): string {
  if (!(place instanceof URL) && typeof place !== "string") {
    throw new PromptError("The project must be a path or a file: URL");
  }
  return String(place).startsWith("file:") ? fileURLToPath(place) : resolve(String(place));
}

function requestFor(path: string): ProjectRequest {
  let found: Stats;
  try {
    found = statSync(path);
  } catch (cause) {
    throw cannot("read", path, cause);
  }
  return found.isDirectory() ? { cwd: path } : { cwd: dirname(path), config: path };
}

/**
 * Opens a project as its config describes it, which is how the command line sees it.
 * @param place The config file, or a folder from which to look for one. The default is the working folder.
 * @throws PromptError that names the file, folder or option at fault. A template is not checked until it is used.
 */
export async function openProject<S extends Signatures = AnySignatures>(
  place: string | URL = ".",
  openOptions: OpenOptions = {},
): Promise<LoadedPrompts<S>> {
  if (!isJsonObject(openOptions) || Object.keys(openOptions).some((key) => key !== "watch")) {
    throw new PromptError("The only option of `openProject` is `watch`; the others belong in the config");
  }
  const { roots, options } = await loadProject(requestFor(pathOf(place)));
  return loadPrompts<S>(roots, { ...options, ...openOptions });
}
