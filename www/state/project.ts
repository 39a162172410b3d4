// Opening a project, following it on disk, and writing to it.

import { editable } from "../../pkg-template/preview/line-endings.js";
import type { Save, Snapshot } from "../../pkg-template/preview/snapshot.js";
import { baseName, keyOf, type FileKey } from "../files.js";
import type { Source } from "../sources/source.js";
import { messageOf } from "../wording.js";
import { setDraft, storedDrafts } from "./drafts.js";
import { latestOnly } from "./latest-only.js";
import { notify, set, state } from "./store.js";
import { unsavedFiles } from "./unsaved.js";

let watching: AbortController | undefined;
let turn: Promise<unknown> = Promise.resolve();

/** Reads and writes take turns, so that a file which this page is saving never looks changed by someone else. */
export function inTurn(job: () => Promise<void>): Promise<void> {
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

export const refresh = latestOnly(() =>
  inTurn(readAgain).catch((error) => notify(`The files could not be read again: ${messageOf(error)}`, true)),
);

export function openProject(source: Source, snapshot: Snapshot): void {
  set({
    source,
    snapshot,
    saved: savedFiles(snapshot),
    ...storedDrafts(snapshot),
    connected: true,
    view: state?.view ?? "messages",
    pane: "output",
    busy: true,
    outline: undefined,
    audit: undefined,
    rendering: undefined,
    lastGood: undefined,
  });
  dropSavedDrafts();
  watching?.abort();
  watching = new AbortController();
  source.watch?.({ onChange: refresh, onConnection: (connected) => set({ connected }) }, watching.signal);
}

function download(path: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: baseName(path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves a file, or downloads it if the source cannot be written. Call it `inTurn`.
 * @param onSaved Runs once the file is on disk and has been read back.
 */
export async function write(file: Omit<Save, "project">, onSaved: () => void): Promise<void> {
  const { source, snapshot } = state;
  if (!source.save) return download(file.path, file.text);
  try {
    await source.save({ ...file, project: snapshot.id, unsaved: unsavedFiles(state) });
  } catch (error) {
    notify(`Not saved: ${messageOf(error)}`, true);
    // If the file has changed, this brings up the choice between the two versions.
    return readAgain().catch(() => {});
  }
  // The save stands even if this fails, and the next change on disk reads the files again.
  await readAgain().catch(() => {});
  onSaved();
  notify(`Saved ${file.path}`);
}
