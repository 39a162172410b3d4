// Which file is in the editor, and which prompt in the output.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { fileOf, keyOf, type FileKey } from "../files.js";
import { textOf } from "./editing.js";
import { set, state, whenChanged, type Place, type State } from "./store.js";
import { variantsShowing } from "./variants.js";

export function selectPrompt(name: string): void {
  if (name !== state.name) set({ name, label: undefined });
}

/**
 * The prompt that best shows what a file does: its own, else the current one if that uses it, else any that
 * does.
 */
function promptShowing(file: FileKey, { outline, audit, name }: State): string | undefined {
  const users = audit?.users.get(file) ?? [];
  return outline?.files.get(file)?.prompt ?? users.find((user) => user === name) ?? users[0];
}

/** Opens a file, and shows a prompt that it is part of. */
export function selectFile(file: FileKey, reveal?: Place): void {
  const name = promptShowing(file, state) ?? state.name;
  set({
    file,
    name,
    variants: variantsShowing(file, state),
    reveal,
    pane: "editor",
    label: name === state.name ? state.label : undefined,
  });
}

/** Opens a file at a place, and leaves the output as it is. */
export function jumpTo(file: FileKey, reveal: Place = { line: 1, column: 1 }): void {
  set({ file, reveal: { ...reveal }, pane: "editor" });
}

/** The file that a render reads for a path: that of the first root which has one. */
export function fileAt(state: State, path: string): FileKey | undefined {
  const keys = state.snapshot.roots.map((_, root) => keyOf({ root, path }));
  return keys.find((key) => textOf(state, key) !== undefined);
}

function selectDefaults(): void {
  const { outline, rendering, name, file } = state;
  if (!outline) return;
  if (name === undefined && outline.names.length > 0) {
    set({ name: (file && promptShowing(file, state)) ?? outline.names[0] });
    return selectDefaults();
  }
  if (file !== undefined) return;
  if (name !== undefined && rendering?.name !== name) return;
  const { prompt = [], system = [] } = rendering?.inspection ?? {};
  const winners = [...prompt, ...system].filter(({ wins }) => wins).map(keyOf);
  const own = [...outline.files].filter(([, { prompt }]) => prompt === name).map(([key]) => key);
  const first = [...winners, ...own].find((key) => textOf(state, key) !== undefined);
  if (first !== file) set({ file: first });
}

/** A file's key holds its root's place in the list, which a new config may have changed. */
function followRoots(before: Snapshot["roots"]): void {
  if (!state.file) return;
  const { root: was, path } = fileOf(state.file);
  if (before[was]?.label === state.snapshot.roots[was]?.label) return;
  const root = state.snapshot.roots.findIndex(({ label }) => label === before[was]?.label);
  set({ file: root < 0 ? undefined : keyOf({ root, path }) });
}

/** The open file's variant is picked once the outline has the file, as after it is created or renamed. */
function followNewVariant(before: State["outline"]): void {
  const { file, outline } = state;
  if (!file || !before || before.files.has(file)) return;
  if (outline?.files.get(file)?.variant !== undefined) set({ variants: variantsShowing(file, state) });
}

/** Chooses a prompt and a file where none is chosen. One that is missing stays chosen, and the page says so. */
export function keepSelectionValid(): void {
  whenChanged(["source", "snapshot"], ({ source, snapshot }) => {
    if (source === state.source) followRoots(snapshot.roots);
    else set({ name: undefined, file: undefined, label: undefined });
  });
  whenChanged(["outline"], ({ outline }) => followNewVariant(outline));
  whenChanged(["outline", "rendering"], selectDefaults);
}
