// Opening a project, following it on disk, and writing to it.

import { editable, styledLike } from "../../pkg-template/preview/line-endings.js";
import type { Save, Snapshot } from "../../pkg-template/preview/snapshot.js";
import { download } from "../download.js";
import { keyOf, type FileKey } from "../files.js";
import type { Source } from "../sources/source.js";
import { messageOf } from "../wording.js";
import { loadDrafts, setDraft } from "./drafts.js";
import { latestOnly } from "./latest-only.js";
import { notify, set, state } from "./store.js";
import { unsavedFiles } from "./unsaved.js";

let watching: AbortController | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Reads and writes take turns, so that a file which this page is saving never looks changed by someone else. */
export function inTurn<T>(job: () => Promise<T>): Promise<T> {
  const done = turn.then(job);
  turn = done.catch(() => {});
  return done;
}

function savedFiles({ roots }: Snapshot): Map<FileKey, string> {
  return new Map(
    roots.flatMap(({ files }, root) =>
      Object.entries(files).map(([path, text]) => [keyOf({ root, path }), editable(text)] as const),
    ),
  );
}

function dropSavedDrafts(): void {
  for (const [key, { text }] of state.drafts)
    if (text === state.saved.get(key)) setDraft("drafts", key, undefined);
}

async function readAgain(): Promise<void> {
  const { source } = state;
  const snapshot = await source.read(unsavedFiles(state));
  if (source !== state.source || JSON.stringify(snapshot) === JSON.stringify(state.snapshot)) return;
  if (snapshot.id !== state.snapshot.id) return openProject(source, snapshot);
  set({ snapshot, saved: savedFiles(snapshot) });
  dropSavedDrafts();
}

/** The outcome of a write stands even if this read fails, and the next change on disk reads the files again. */
export function readAfterWrite(): Promise<void> {
  return readAgain().catch(() => {});
}

export const refresh = latestOnly(() =>
  inTurn(readAgain).catch((error) => notify(`The files could not be read again: ${messageOf(error)}`, true)),
);

export function openProject(source: Source, snapshot: Snapshot): void {
  set({
    source,
    snapshot,
    saved: savedFiles(snapshot),
    ...loadDrafts(snapshot),
    notice: undefined,
    connected: true,
    view: state?.view ?? "messages",
    // A change of `roots` opens the same source again, and should keep these choices.
    ...(source !== state?.source && { variants: [], budgets: new Map() }),
    pane: "output",
    busy: true,
    opened: undefined,
    outline: undefined,
    audit: undefined,
    rendering: undefined,
    lastGood: undefined,
    report: undefined,
  });
  dropSavedDrafts();
  watching?.abort();
  watching = new AbortController();
  source.watch?.({ onChange: refresh, onConnection: (connected) => set({ connected }) }, watching.signal);
}

/**
 * Saves a file, or downloads it if the source cannot be written. Call it `inTurn`.
 * @param onSaved Runs once the file is on disk and has been read back.
 * @returns Whether it was saved or downloaded.
 */
export async function write(file: Omit<Save, "project">, onSaved: () => void): Promise<boolean> {
  const { source, snapshot } = state;
  if (!source.save) {
    download(file.path, styledLike(snapshot.styles[keyOf(file)] ?? "", file.text));
    return true;
  }
  try {
    await source.save({ ...file, project: snapshot.id, unsaved: unsavedFiles(state) });
  } catch (error) {
    notify(`Not saved: ${messageOf(error)}`, true);
    // If the file has changed, this brings up the choice between the two versions.
    await readAfterWrite();
    return false;
  }
  await readAfterWrite();
  onSaved();
  notify(`Saved ${file.path}`);
  return true;
}
