// Discarding a draft, and taking that back.

import { setDraft, type DraftKind } from "./drafts.js";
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

export function discardDraft(kind: DraftKind, key: string, what: string): void {
  const draft = (state[kind] as ReadonlyMap<string, Draft>).get(key);
  if (!draft) return;
  discarded.set(idOf(key), [...(discarded.get(idOf(key)) ?? []), draft]);
  setDraft(kind, key, undefined);
  offerUndo(what, () => setDraft(kind, key, draft));
}

/**
 * The discarded draft that had this text. An editor's undo brings back only the text, and without the draft's
 * `base` a save would miss a change on disk.
 */
export function discardedDraft(key: string, text: string): Draft | undefined {
  return discarded.get(idOf(key))?.findLast((draft) => draft.text === text);
}

export function forgetDiscarded(key: string): void {
  discarded.delete(idOf(key));
}
