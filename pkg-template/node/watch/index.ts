// The one watcher, for `bundle --watch`, the preview, `loadPrompts` and Vite.

import { clearTimeout, setTimeout } from "node:timers";
import { ConfigError } from "../config/error.js";
import { chokidarFolders, type FolderOptions, type WatchFolder } from "./folder.js";
import { PathWatcher } from "./paths.js";

/** One save is several events, and this is long enough to gather them. */
const QUIET_MS = 15;
/** A file that is written without pause, such as a log, must not hold back the news of others. */
const LONGEST_WAIT_MS = 250;

/** Paths are absolute, and need not exist. */
interface Watchable {
  roots: readonly string[];
  configFiles?: readonly string[];
}

export interface WatchOptions<P> extends FolderOptions {
  /** Without it, only the roots are followed. */
  config?: {
    /** Where a config may appear. */
    places: readonly string[];
    load(): Promise<P>;
    /** Called in place of `onChange` while the config is broken. The default is `onError`. */
    onError?(error: Error): void;
  };
  /** Watches a folder by other means than chokidar, or declines to. */
  borrow?: (...parameters: Parameters<WatchFolder>) => ReturnType<WatchFolder> | undefined;
  /** Called once watching has started, and after each change. `project` is a new one if the config was loaded again. */
  onChange(project: P): void | Promise<void>;
  /** Called with what `onChange` throws, and when a folder cannot be watched. Watching goes on. */
  onError(error: Error): void;
}

export interface ProjectWatcher {
  /** Settles when watching has started, and `onChange` has had its first call. */
  ready: Promise<void>;
  close(): void;
}

function debounced(action: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let deadline: number | undefined;
  return () => {
    deadline ??= performance.now() + LONGEST_WAIT_MS;
    if (performance.now() > deadline) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      deadline = undefined;
      action();
    }, QUIET_MS).unref();
  };
}

/** Follows a project's roots, its config and what that imports. No change since `first` was loaded is lost. */
export function watchProject<P extends Watchable>(first: P, options: WatchOptions<P>): ProjectWatcher {
  const { config, borrow, onChange, onError } = options;
  let project = first;
  let configFiles = first.configFiles ?? [];
  let configFailure: Error | undefined;
  let isConfigStale = true;
  /** Stops waiting for a config that is being loaded, which may never settle. */
  let abandonLoad = (): void => {};
  let isClosed = false;

  const watchFolder = chokidarFolders(options).then(
    (own): WatchFolder =>
      (plan, events) =>
        borrow?.(plan, events) ?? own(plan, events),
  );
  const wake = debounced(() => void enqueue());
  const rootsWatcher = new PathWatcher(watchFolder, { onChange: wake, onError });
  const configWatcher = new PathWatcher(watchFolder, { onChange: onConfigChange, onError });
  let queue = Promise.resolve();

  function onConfigChange(): void {
    isConfigStale = true;
    abandonLoad();
    wake();
  }

  /** @returns Whether it came to an end before the config changed again. */
  async function loadConfig(load: () => Promise<P>): Promise<boolean> {
    try {
      const abandoned = new Promise<undefined>((resolve) => (abandonLoad = () => resolve(undefined)));
      const loaded = await Promise.race([load(), abandoned]);
      if (!loaded) return false;
      project = loaded;
      configFiles = loaded.configFiles ?? [];
      configFailure = undefined;
    } catch (error) {
      configFailure = error as Error;
      // A config that fails early has not reached all of its imports.
      if (error instanceof ConfigError) configFiles = [...new Set([...configFiles, ...error.configFiles])];
    }
    return true;
  }

  /** Only loading a config shows what it imports, so it is loaded again until all of that was watched beforehand. */
  async function followConfig(places: readonly string[], load: () => Promise<P>): Promise<boolean> {
    const follow = (): Promise<boolean> => configWatcher.follow([...places, ...configFiles]);
    await follow();
    do {
      isConfigStale = false;
      if (isClosed || !(await loadConfig(load))) return false;
    } while (await follow());
    return true;
  }

  async function catchUp(): Promise<void> {
    // A broken config gets another try on any change, since a package that it lacked may be installed by now.
    const needsLoading = config && (isConfigStale || configFailure);
    if (needsLoading && !(await followConfig(config.places, config.load))) return;
    await rootsWatcher.follow(project.roots);
    if (isClosed) return;
    if (configFailure) (config?.onError ?? onError)(configFailure);
    // Not awaited, so that slow work on one change does not hold back the next.
    else onChange(project)?.catch(onError);
  }

  function enqueue(): Promise<void> {
    return (queue = queue.then(catchUp).catch(onError));
  }

  return {
    ready: enqueue(),
    close() {
      isClosed = true;
      abandonLoad();
      rootsWatcher.close();
      configWatcher.close();
    },
  };
}
