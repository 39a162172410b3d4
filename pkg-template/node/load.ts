import { inlineEngine } from "../engine/inline-engine.js";
import { PromptError } from "../errors.js";
import { createPrompts } from "../index.js";
import { isJsonObject } from "../project/json-values.js";
import type { AnySignatures, Options, Prompts, Signatures } from "../types.js";
import { reloadingPrompts, type WatchHandlers } from "./reload.js";
import { defaultRoot, resolveRoots, type Folders } from "./roots.js";
import { scan } from "./scan.js";

export interface LoadOptions extends Options {
  /** Follows changes on disk. Watching does not keep the process alive. */
  watch?: boolean | WatchHandlers;
}

export interface LoadedPrompts<S extends Signatures = AnySignatures> extends Prompts<S> {
  /** Stops watching, if it was. The prompts still render. */
  close(): void;
}

const WATCH_TYPES = new Map([
  ["onReload", "function"],
  ["onError", "function"],
  ["onWarning", "function"],
  ["poll", "boolean"],
]);

export function handlersOf(watch: unknown): WatchHandlers {
  const isValid = ([name, value]: [string, unknown]): boolean =>
    WATCH_TYPES.has(name) && (value === undefined || typeof value === WATCH_TYPES.get(name));
  if (watch === true) return {};
  if (isJsonObject(watch) && Object.entries(watch).every(isValid)) return watch;
  throw new PromptError(
    "`watch` must be true, false, or an object with the functions `onReload`, `onError` and `onWarning`, and the boolean `poll`",
  );
}

/**
 * Opens a folder, or several as roots: the first that has a template wins. No config file is read.
 * @param folders The default is `prompts`, else `app/prompts`.
 * @throws PromptError that names the file, folder or option at fault. A template is not checked until it is used.
 */
export function loadPrompts<S extends Signatures = AnySignatures>(
  folders: Folders = defaultRoot(),
  loadOptions: LoadOptions = {},
): LoadedPrompts<S> {
  if (!isJsonObject(loadOptions)) throw new PromptError("`options` must be an object");
  const { watch = false, ...options }: LoadOptions = loadOptions;
  const roots = resolveRoots(folders);
  const prompts =
    watch === false
      ? { ...createPrompts(scan(inlineEngine, roots, options).treesWithErb, options), close() {} }
      : reloadingPrompts({ roots, options }, handlersOf(watch)).prompts;
  return prompts as LoadedPrompts<S>;
}
