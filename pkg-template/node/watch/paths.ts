import type { FolderEvents, FolderWatcher, WatchFolder } from "./folder.js";
import { planFolders, type FolderPlan } from "./plan.js";

type PathEvents = Pick<FolderEvents, "onChange" | "onError">;

function plansByKey(paths: readonly string[]): Map<string, FolderPlan> {
  return new Map(planFolders(paths).map((plan) => [JSON.stringify(plan), plan]));
}

/** Says when any of some files, or anything in some folders, changes. What changed is for the reader to find out. */
export class PathWatcher {
  readonly #watchFolder: Promise<WatchFolder>;
  readonly #events: PathEvents;
  /** By their plan, as JSON. */
  readonly #watchers = new Map<string, FolderWatcher>();
  readonly #lost = new Set<string>();
  #paths: readonly string[] = [];
  #isClosed = false;

  constructor(watchFolder: Promise<WatchFolder>, events: PathEvents) {
    this.#watchFolder = watchFolder;
    this.#events = events;
  }

  /**
   * Watches these paths as they are now, and no others. Call it after each change, and read the files after it.
   * @returns Whether something was not watched until now, and so may have changed unheard.
   */
  async follow(paths: readonly string[]): Promise<boolean> {
    const watchFolder = await this.#watchFolder;
    if (this.#isClosed) return false;
    this.#paths = paths;
    const plans = plansByKey(paths);
    // The old close first, since chokidar would share a replaced folder's handle with the new.
    for (const key of this.#watchers.keys()) if (!plans.has(key) || this.#lost.has(key)) this.#stop(key);
    const added = [...plans].filter(([key]) => !this.#watchers.has(key));
    if (added.length === 0) return false;
    await Promise.all(added.map(([key, plan]) => this.#start(key, plan, watchFolder)));
    // More folders may have appeared in those, while they were not watched.
    await this.follow(paths);
    return true;
  }

  close(): void {
    this.#isClosed = true;
    for (const key of this.#watchers.keys()) this.#stop(key);
  }

  #start(key: string, plan: FolderPlan, watchFolder: WatchFolder): Promise<void> {
    const onLost = (): void => {
      this.#lost.add(key);
      this.#events.onChange();
    };
    const onEntriesChanged = (): void => this.#lookForNewFolders();
    const watcher = watchFolder(plan, { ...this.#events, onLost, onEntriesChanged });
    this.#watchers.set(key, watcher);
    return watcher.ready;
  }

  /** A folder that was gone during `follow` may be back by the next poll, which then finds the same names as before. */
  #lookForNewFolders(): void {
    if ([...plansByKey(this.#paths).keys()].some((key) => !this.#watchers.has(key))) this.#events.onChange();
  }

  #stop(key: string): void {
    this.#watchers.get(key)?.close();
    this.#watchers.delete(key);
    this.#lost.delete(key);
  }
}
