// Which file is in the editor, and which prompt in the output.

import { keyOf, type FileKey } from "../files.js";
import { textOf } from "./editing.js";
import { set, state, whenChanged, type Place, type State } from "./store.js";
import { variantsShowing } from "./variants.js";

export function selectPrompt(name: string): void {
  if (name !== state.name) set({ name, label: undefined });
}

/** The prompt that best shows what a file does: its own, else the current one if that uses it, else any that does. */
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

function fillIn(): void {
  const { outline, rendering, name, file } = state;
  if (!outline) return;
  if (name === undefined ? outline.names.length > 0 : !outline.names.includes(name)) {
    set({ name: outline.names[0], label: undefined });
    return fillIn();
  }
  if (file !== undefined && textOf(state, file) !== undefined) return;
  if (name !== undefined && rendering?.name !== name) return;
  const { prompt = [], system = [] } = rendering?.inspection ?? {};
  const winners = [...prompt, ...system].filter(({ wins }) => wins).map(keyOf);
  const own = [...outline.files].filter(([, { prompt }]) => prompt === name).map(([key]) => key);
  const first = [...winners, ...own].find((key) => textOf(state, key) !== undefined);
  if (first !== file) set({ file: first });
}

/** Chooses a prompt and a file at the start, and when the chosen ones no longer exist. */
export function keepSelectionValid(): void {
  whenChanged(["outline", "rendering"], fillIn);
}
