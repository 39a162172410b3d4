// Gives a config's code the same clock and file dates on both sides, and notes what it opens.

import { withOrigins, type Mirror } from "../mirror.js";
import { holdClock } from "./clock.js";
import { keepStats, watchReads } from "./disk.js";

export interface Setting {
  /** What the clock shows. */
  time: number;
  /** Where the old side's files are. */
  mirror: Mirror;
  /** The real paths of the files that may differ between the sides. */
  doubtful: ReadonlySet<string>;
}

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
