// Gives up on a config that would keep its command waiting for ever.

import { clearTimeout, setImmediate, setTimeout } from "node:timers";
import { PromptError } from "../../errors.js";

const DEFAULT_SECONDS = 10;
const LONGEST_TIMER = 2 ** 31 - 1;
const STUCK = "It has a top-level `await` that never settles";

/** Rejects as soon as the process has nothing left to wait for, or after a time, since a socket or watcher may keep it alive. */
export function withTimeout<T>(loading: Promise<T>): Promise<T> {
  const asked = Number(process.env["PROMPTREE_CONFIG_TIMEOUT"]);
  const seconds = asked > 0 ? asked : DEFAULT_SECONDS;
  return new Promise((resolve, reject) => {
    function stopWaiting(): void {
      clearTimeout(timer);
      process.off("beforeExit", onIdle);
    }
    function giveUp(reason: string): void {
      stopWaiting();
      reject(new PromptError(reason));
    }
    // The extra turn of the event loop makes `beforeExit` fire again, for a later load.
    const onIdle = (): void => void setImmediate(giveUp, STUCK);
    const late = `${STUCK}, or takes over ${seconds} s. To wait longer, set PROMPTREE_CONFIG_TIMEOUT to a number of seconds`;
    const timer = setTimeout(giveUp, Math.min(seconds * 1000, LONGEST_TIMER), late).unref();
    process.once("beforeExit", onIdle);
    loading.finally(stopWaiting).then(resolve, reject);
  });
}
