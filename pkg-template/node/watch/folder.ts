// Watching one folder, without the folders in it.

import { basename, dirname, resolve } from "node:path";
import { cannot } from "../files.js";
import { matters, type FolderPlan } from "./plan.js";

const POLL_MS = 200;

export interface FolderEvents {
  onChange(): void;
  /** The folder itself has moved or gone, so this watcher may hear no more. */
  onLost(): void;
  /** Polling found that some entry was added or removed, which need not be one that matters. */
  onEntriesChanged(): void;
  onError(error: Error): void;
}

export interface FolderWatcher {
  /** Settles once no change can be missed. */
  ready: Promise<void>;
  close(): void;
}

export interface FolderOptions {
  /** Looks at the files again and again, for disks that send no events. A number is the pause in milliseconds. */
  poll?: boolean | number | undefined;
  /** Whether watching keeps the process alive. The default is that it does not. */
  persistent?: boolean;
}

export type WatchFolder = (plan: FolderPlan, events: FolderEvents) => FolderWatcher;

/**
 * A listener for chokidar's `raw` event, which passes on what `fs.watch` or a poll found. Its other events leave out a
 * folder that is replaced, and hold back or drop a save that closely follows another.
 */
export function rawListener(plan: FolderPlan, { onChange, onLost, onEntriesChanged }: FolderEvents) {
  return (event: string, name: string | null, details: unknown): void => {
    // Only a poll gives a whole path.
    if (name === plan.folder) return onEntriesChanged();
    if ((details as { watchedPath?: string } | undefined)?.watchedPath !== plan.folder) return;
    if (event === "rename" && name === basename(plan.folder)) onLost();
    else if (!name || matters(plan, name)) onChange();
  };
}

/** A listener for chokidar's `all` event. */
export function changeListener(plan: FolderPlan, { onChange, onLost }: FolderEvents) {
  return (event: string, path: string): void => {
    if (event === "unlinkDir" && resolve(path) === plan.folder) onLost();
    else if (concerns(plan, path)) onChange();
  };
}

function concerns(plan: FolderPlan, path: string): boolean {
  return dirname(resolve(path)) === plan.folder && matters(plan, basename(path));
}

/** Loads chokidar, which a process that does not watch never pays for. */
export async function chokidarFolders({ poll, persistent = false }: FolderOptions): Promise<WatchFolder> {
  const { watch } = await import("chokidar");
  // Deno heeds neither `persistent: false` nor a watcher's `unref`.
  const polls = Boolean(poll) || (!persistent && "Deno" in globalThis);
  return (plan, events) => {
    const watcher = watch(plan.folder, {
      persistent,
      backend: polls ? "polling" : "native",
      pollingInterval: typeof poll === "number" ? poll : POLL_MS,
      // The plan has the folders below, and where links lead.
      depth: 0,
      followSymlinks: false,
      ignored: (path) => resolve(path) !== plan.folder && !concerns(plan, path),
      ignoreInitial: true,
      // The tool reports such a folder when it reads the files.
      ignorePermissionErrors: true,
      atomic: false,
    });
    watcher.on("all", changeListener(plan, events)).on("raw", rawListener(plan, events));
    watcher.on("error", (cause) => events.onError(cannot("watch", plan.folder, cause)));
    let settle: () => void;
    return {
      ready: new Promise((resolve) => watcher.once("ready", (settle = resolve))),
      close() {
        settle();
        watcher.close().catch(events.onError);
      },
    };
  };
}
