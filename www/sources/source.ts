import type { RawText } from "../../pkg-template/preview/file-changes.js";
import type { FileChanges, Save, Snapshot } from "../../pkg-template/preview/snapshot.js";
import type { Unsaved } from "../../pkg-template/project/reader.js";

/** Where the page gets a project from. */
export interface Source {
  /** The snapshot also has the files that are being edited, and those that the edits name. */
  read(unsaved?: readonly Unsaved[]): Promise<Snapshot>;
  /** Absent if the files cannot be written. It never overwrites a file that differs from `base`. */
  save?(request: Save): Promise<void>;
  /** Chooses the mode in which the next `read` takes a folder that has no config. */
  setJinja2?(isOn: boolean): void;
  /** Absent if `save` is. It makes all of the changes or none, and returns what each file held. */
  changeFiles?(request: FileChanges): Promise<RawText[]>;
  /** Calls `onChange` when the files may have changed, until the signal aborts. */
  watch?(listener: { onChange(): void; onConnection(connected: boolean): void }, signal: AbortSignal): void;
}
