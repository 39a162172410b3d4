import type { Save, Snapshot } from "../../pkg-template/preview/snapshot.js";

/** Where the page gets a project from. */
export interface Source {
  read(): Promise<Snapshot>;
  /** Absent if the files cannot be written. It never overwrites a file that differs from `base`. */
  save?(request: Save): Promise<void>;
  /** Calls `onChange` when the files may have changed, until the signal aborts. */
  watch?(listener: { onChange(): void; onConnection(connected: boolean): void }, signal: AbortSignal): void;
}
