// Watching by looking again and again, for a runtime whose watchers would keep the process alive.

import { statSync } from "node:fs";
import { clearInterval, setInterval } from "node:timers";
import { walk } from "./walk.js";

const INTERVAL_MS = 200;

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [path, ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return path;
  }
}

function stampOfAll(paths: readonly string[]): string {
  const inside = paths.flatMap((path) => walk(path, () => {})).map(({ location }) => location);
  return [...paths, ...inside].map(stampOf).join("\0");
}

/** Returns a function that stops it. */
export function pollPaths(paths: readonly string[], onChange: () => void): () => void {
  // The first look always counts as a change, which spares the caller's start from looking.
  let known: string | undefined;
  const timer = setInterval(() => {
    const stamp = stampOfAll(paths);
    if (stamp === known) return;
    known = stamp;
    onChange();
  }, INTERVAL_MS).unref();
  return () => clearInterval(timer);
}
