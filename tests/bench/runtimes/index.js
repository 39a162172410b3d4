// Where the jobs run. Each engine has a worker to itself, so that none shapes the code compiled for another.

import { useChromium, useDeno } from "../../../scripts/runtimes.js";
import { processRuntime } from "./process.js";

/**
 * @typedef {object} Worker
 * @property {(method: string, parameter: object) => Promise<any>} call Calls a function that its job exports.
 * @property {() => Promise<void>} close
 *
 * @typedef {object} Runtime
 * @property {string} version
 * @property {(file: URL) => Promise<string>} locate The address that a worker imports a module from.
 * @property {(job: URL) => Promise<Worker>} start
 * @property {() => Promise<void>} close
 */

export const RUNTIMES = {
  node: () => processRuntime(process.execPath, ["--expose-gc"]),
  deno: () => processRuntime(useDeno(), ["run", "--no-lock", "--allow-read", "--allow-env"]),
  chromium: async () => (await import("./chromium.js")).chromiumRuntime(useChromium()),
};

/** Lends `use` so many new workers for a module of jobs/, and closes them afterwards. */
export async function withWorkers(runtime, job, count, use) {
  const workers = [];
  try {
    while (workers.length < count)
      workers.push(await runtime.start(new URL(`../jobs/${job}.js`, import.meta.url)));
    return await use(workers);
  } finally {
    await Promise.all(workers.map((worker) => worker.close()));
  }
}
