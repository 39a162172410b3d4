import { statSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { PromptError } from "../errors.js";
import { isJsonObject } from "../project/json-values.js";
import type { AnySignatures, Signatures } from "../types.js";
import { cannot } from "./files.js";
import { handlersOf, loadPrompts, type LoadedPrompts, type LoadOptions } from "./load.js";
import { configPlaces, loadProject, type ProjectRequest } from "./project.js";
import { reloadingPrompts } from "./reload.js";
import { absolutePathOf } from "./roots.js";

export type OpenOptions = Pick<LoadOptions, "watch">;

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
  const { watch = false }: OpenOptions = openOptions;
  const request = requestFor(absolutePathOf(place, "The project"));
  const project = await loadProject(request);
  if (watch === false) return loadPrompts<S>(project.roots, project.options);

  const config = { places: configPlaces(request), load: () => loadProject(request) };
  const { prompts, ready } = reloadingPrompts(project, handlersOf(watch), config);
  await ready;
  return prompts as LoadedPrompts<S>;
}
