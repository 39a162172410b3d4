import type { Save, Snapshot } from "../../pkg-template/preview/snapshot.js";
import type { Unsaved } from "../../pkg-template/project/reader.js";

/** Where the page gets a project from. */
export interface Source {
  /** The snapshot also has the files that are being edited, and those that the edits name. */
  read(unsaved?: readonly Unsaved[]): Promise<Snapshot>;
  /** Absent if the files cannot be written. It never overwrites a file that differs from `base`. */
  save?(request: Save): Promise<void>;
  /** Chooses the mode in which the next `read` takes a folder that has no config. */
  setJinja2?(isOn: boolean): void;
  /** Calls `onChange` when the files may have changed, until the signal aborts. */
  watch?(listener: { onChange(): void; onConnection(connected: boolean): void }, signal: AbortSignal): void;
}
