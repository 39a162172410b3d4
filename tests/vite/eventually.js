import { setTimeout } from "node:timers/promises";

/** Tries an assertion until it holds. */
export async function eventually(assertion, pause = 20) {
  for (const deadline = Date.now() + 30_000; ; await setTimeout(pause)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
