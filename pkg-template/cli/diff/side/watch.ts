// Gives a config's code the same clock and file dates on both sides, and notes what it opens.

import { withOrigins } from "../mirror.js";
import { holdClock } from "./clock.js";
import { keepStats, watchReads } from "./disk.js";
import type { Setting } from "./protocol.js";

/** It takes over globals for good, so it belongs in a side's own process. */
export class Watch {
  readonly opened = new Set<string>();
  readonly #restartClock: () => void;
  #isOn = false;

  constructor({ time, mirror, doubtful }: Setting) {
    this.#restartClock = holdClock(time);
    watchReads((path) => {
      if (this.#isOn) this.opened.add(path);
    });
    keepStats((copy) => {
      const origin = withOrigins(copy, mirror);
      return origin === copy || doubtful.has(origin) ? undefined : origin;
    });
  }

  start(): void {
    this.#restartClock();
    this.#isOn = true;
  }

  stop(): void {
    this.#isOn = false;
  }
}
