import { setImmediate } from "node:timers/promises";
import type { Exports } from "./exports.js";

/** Has the runtime import a module, out of the sight of an app's bundler. */
export async function importNatively(url: string): Promise<Exports> {
  try {
    return await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
  } catch (error) {
    // If CommonJS throws beneath an ES module, Node 20 also reports an unhandled rejection, which ends the process.
    const ignoreRepeat = (reason: unknown): void => {
      if (reason !== error) throw reason;
    };
    process.on("unhandledRejection", ignoreRepeat);
    await setImmediate();
    process.off("unhandledRejection", ignoreRepeat);
    throw error;
  }
}
