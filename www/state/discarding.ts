// Discarding a draft, and taking that back.

import { setDraft, type Shelf } from "./drafts.js";
import { set, state, type Draft } from "./store.js";

/** What has been discarded from each file or example since it was last saved. */
const discarded = new Map<string, Draft[]>();

function idOf(key: string): string {
  return `${state.snapshot.id} ${key}`;
}

export function offerUndo(what: string, restore: () => void): void {
  function undo(): void {
    set({ notice: undefined });
    restore();
  }
  set({ notice: { text: `Discarded your edits to ${what}. You can undo this.`, isError: false, undo } });
}

export function discardDraft(shelf: Shelf, key: string, what: string): void {
  const draft = (state[shelf] as ReadonlyMap<string, Draft>).get(key);
  if (!draft) return;
  discarded.set(idOf(key), [...(discarded.get(idOf(key)) ?? []), draft]);
  setDraft(shelf, key, undefined);
  offerUndo(what, () => setDraft(shelf, key, draft));
}

/** An editor's undo brings back only the text. Without its `base`, a save would miss a change on disk. */
export function discardedDraft(key: string, text: string): Draft | undefined {
  return discarded.get(idOf(key))?.findLast((draft) => draft.text === text);
}

export function forgetDiscarded(key: string): void {
  discarded.delete(idOf(key));
}
