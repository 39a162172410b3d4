// Vite's own watcher, for the folders that it has. It passes over `node_modules` and what is outside Vite's root.

import { basename, dirname } from "node:path";
import type { ViteDevServer } from "vite";
import { changeListener, rawListener } from "../node/watch/folder.js";
import type { WatchOptions } from "../node/watch/index.js";

type Sharing = Pick<WatchOptions<never>, "borrow" | "poll">;

/** The folders that the watcher reads. It also lists the parent of each file that it was given. */
function foldersOf({ watcher, config }: ViteDevServer): Set<string> {
  // A pattern of the user's may hide any template.
  if (config.server.watch?.ignored) return new Set();
  const watched = watcher.getWatched();
  return new Set(Object.keys(watched).filter((path) => watched[dirname(path)]?.includes(basename(path))));
}

export function sharingWith(server: ViteDevServer): Sharing {
  const { watcher, config } = server;
  const { usePolling, interval } = config.server.watch ?? {};
  const folders = foldersOf(server);
  return {
    poll: usePolling && (interval ?? true),
    borrow(plan, events) {
      // Each is lent once, and none with a link: Vite's watcher loses track of what is replaced.
      if (!plan.isInRoot || plan.names.length > 0 || !folders.delete(plan.folder)) return undefined;
      const [onAll, onRaw] = [changeListener(plan, events), rawListener(plan, events)];
      // A poll's raw event has the whole path.
      const onPoll = (event: string, path: string | null): void => {
        if (usePolling && path) onAll(event, path);
      };
      const listeners = [
        ["all", onAll],
        ["raw", onRaw],
        ["raw", onPoll],
        // Its first scan, which may still be going on, reports nothing.
        ["ready", events.onChange],
      ] as const;
      watcher.setMaxListeners(0);
      for (const [event, listener] of listeners) watcher.on(event, listener);
      return {
        ready: Promise.resolve(),
        close() {
          for (const [event, listener] of listeners) watcher.off(event, listener);
        },
      };
    },
  };
}
