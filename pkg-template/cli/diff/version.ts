// The sides of a diff, as the process that compares them knows them.

import type { Examples } from "../../node/examples.js";
import type { Prompts } from "../../types.js";
import type { ChangedFiles } from "./changed-files.js";
import type { Pair } from "./pair.js";
import type { Side } from "./side/protocol.js";

export interface Version {
  /** Renders with its config. */
  renderer: Side;
  /** Its templates without the config, for reading and not for rendering. */
  prompts: Prompts;
  examples: Examples;
  /** The real folders of its roots. */
  roots: string[];
  /** Where its config is read from, and then what that imports. */
  configFiles: string[];
  /** The real paths of those. */
  modules: string[];
}

export interface Versions {
  old: Version;
  now: Version;
  /** Today's side once more, started when it is first needed. What differs between the two is chance. */
  twin(): Promise<Side>;
  changed: ChangedFiles;
  /** The real path for one that either side uses. */
  originOf(path: string): string;
}

/** Does the same for both sides at once. */
export function onBoth<T>(
  { old, now }: Versions,
  work: (version: Version, side: 0 | 1) => Promise<T>,
): Promise<Pair<T>> {
  return Promise.all([work(old, 0), work(now, 1)]);
}
