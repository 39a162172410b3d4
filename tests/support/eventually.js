import { setTimeout } from "node:timers/promises";

/** Only keeps a failing test from hanging. */
export const PATIENCE_MS = 60_000;

/** Tries an assertion until it holds. */
export async function eventually(assertion, pauseMs = 20) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(pauseMs)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
