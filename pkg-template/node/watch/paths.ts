import type { FolderEvents, FolderWatcher, WatchFolder } from "./folder.js";
import { planFolders, type FolderPlan } from "./plan.js";

type PathEvents = Omit<FolderEvents, "onLost">;

/** Says when any of some files, or anything in some folders, changes. What changed is for the reader to find out. */
export class PathWatcher {
  readonly #watchFolder: Promise<WatchFolder>;
  readonly #events: PathEvents;
  /** By their plan, as JSON. */
  readonly #watchers = new Map<string, FolderWatcher>();
  readonly #lost = new Set<string>();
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
    const plans = new Map(planFolders(paths).map((plan) => [JSON.stringify(plan), plan]));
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
    const watcher = watchFolder(plan, { ...this.#events, onLost });
    this.#watchers.set(key, watcher);
    return watcher.ready;
  }

  #stop(key: string): void {
    this.#watchers.get(key)?.close();
    this.#watchers.delete(key);
    this.#lost.delete(key);
  }
}
