// Editing and saving templates.

import { fileOf, type FileKey } from "../files.js";
import { discardDraft, discardedDraft, forgetDiscarded } from "./discarding.js";
import { setDraft } from "./drafts.js";
import { inTurn, write } from "./project.js";
import { notify, state, type State } from "./store.js";

export function textOf({ drafts, saved }: State, file: FileKey): string | undefined {
  return drafts.get(file)?.text ?? saved.get(file);
}

/** Whether the file has changed on disk since its edit began. */
export function isInConflict({ drafts, saved }: State, file: FileKey): boolean {
  const draft = drafts.get(file);
  return draft !== undefined && draft.base !== (saved.get(file) ?? null);
}

export function edit(file: FileKey, text: string): void {
  const saved = state.saved.get(file) ?? null;
  const { base } = discardedDraft(file, text) ?? state.drafts.get(file) ?? { base: saved };
  setDraft("drafts", file, text === saved ? undefined : { text, base });
}

export function discard(file: FileKey): void {
  discardDraft("drafts", file, fileOf(file).path);
}

/**
 * `overwrite` replaces the version on disk that the conflict shows. If the file changes again first, the save
 * is refused.
 */
export function saveFile(file: FileKey, { overwrite = false } = {}): Promise<void> {
  if (!state.drafts.has(file)) return Promise.resolve(notify("This file has no unsaved edits."));
  const seen = state.saved.get(file) ?? null;
  return inTurn(async () => {
    const draft = state.drafts.get(file);
    // An earlier turn may have saved it.
    if (!draft) return;
    const { text } = draft;
    await write({ ...fileOf(file), text, base: overwrite ? seen : draft.base }, () => {
      forgetDiscarded(file);
      // Typing may have gone on during the save.
      const later = state.drafts.get(file);
      setDraft("drafts", file, later && later.text !== text ? { text: later.text, base: text } : undefined);
    });
  });
}
