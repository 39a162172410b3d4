// Says when something has changed, and leaves finding out what to the caller, who reads everything again. That needs
// one `fs.watch` for each folder, which starts at once and, unlike the recursive kind, is sound in every runtime.

import { existsSync, realpathSync, statSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { isPassedOver } from "../project/names.js";
import { cannot } from "./files.js";
import { pollPaths } from "./poll.js";
import { walk } from "./walk.js";

/** One save is several events, and this is long enough to gather them. */
const QUIET_MS = 15;
/** A file that is written without pause, such as a log, must not hold back the news of others. */
const LONGEST_WAIT_MS = 250;

export interface WatchOptions {
  /** Whether watching keeps the process alive. The default is that it does not. */
  persistent?: boolean;
  /** Called when a folder cannot be watched. The default prints the message. */
  onError?: (error: Error) => void;
}

/** By folder, the names in it that matter. */
type Interests = Map<string, Set<string>>;
const EVERY_NAME = "/";

function interestsIn(paths: readonly string[]): Interests {
  const interests: Interests = new Map();
  const add = (folder: string, name: string): void => {
    interests.set(folder, (interests.get(folder) ?? new Set<string>()).add(name));
  };
  // Only its folder sees a path appear or be replaced, as it is by an atomic save.
  const addFromAbove = (path: string): void => {
    if (existsSync(dirname(path)) || dirname(path) === path) add(dirname(path), basename(path));
    else addFromAbove(dirname(path));
  };
  for (const path of paths) {
    addFromAbove(path);
    const real = realPathOf(path);
    if (real === undefined) continue;
    addFromAbove(real);
    if (!statSync(real, { throwIfNoEntry: false })?.isDirectory()) continue;
    add(path, EVERY_NAME);
    // Whoever reads the folder reports what is wrong with it.
    for (const { location, isFolder, isLink } of walk(path, () => {})) {
      if (isFolder) add(location, EVERY_NAME);
      if (isLink) addFromAbove(realPathOf(location) ?? location);
    }
  }
  return interests;
}

function realPathOf(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

/**
 * Calls `onChange` soon after any of these files, or anything in these folders, changes. They need not exist yet.
 * @returns A function that stops watching.
 */
export function watchPaths(
  paths: readonly string[],
  onChange: () => void,
  { persistent = false, onError = (error) => console.error(error.message) }: WatchOptions = {},
): () => void {
  const absolute = paths.map((path) => resolve(path));
  // Deno heeds neither `persistent: false` nor a watcher's `unref`.
  if (!persistent && "Deno" in globalThis) return pollPaths(absolute, onChange);

  let watchers: FSWatcher[] = [];
  let timer: NodeJS.Timeout | undefined;
  let deadline: number | undefined;

  function schedule(): void {
    deadline ??= performance.now() + LONGEST_WAIT_MS;
    if (performance.now() > deadline) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      deadline = undefined;
      rewatch();
      onChange();
    }, QUIET_MS);
    if (!persistent) timer.unref();
  }

  function watchFolder(folder: string, names: ReadonlySet<string>): FSWatcher[] {
    const matters = (name: string): boolean =>
      names.has(name) || (names.has(EVERY_NAME) && !isPassedOver(name));
    try {
      const watcher = watch(folder, { persistent }, (_, name) => {
        // A folder's own removal comes under its own name.
        if (!name || matters(name) || name === basename(folder)) schedule();
      });
      return [watcher.on("error", schedule)];
    } catch (cause) {
      if (existsSync(folder)) onError(cannot("watch", folder, cause));
      return [];
    }
  }

  /** A folder may have been replaced under the same name, so none is kept. The old close last, to leave no gap. */
  function rewatch(): void {
    const old = watchers;
    watchers = [...interestsIn(absolute)].flatMap(([folder, names]) => watchFolder(folder, names));
    for (const watcher of old) watcher.close();
  }

  rewatch();
  return () => {
    clearTimeout(timer);
    for (const watcher of watchers.splice(0)) watcher.close();
  };
}
