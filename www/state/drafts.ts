// Unsaved edits. Each has its own key in the browser's storage, so that two tabs never undo each other's work.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { store, stored, storedKeys } from "./storage.js";
import { notify, set, state, type Draft, type State } from "./store.js";

type Shelf = "drafts" | "inputDrafts";

/** The drafts that exist only in this page, by their storage keys. */
const unkept = new Map<string, Draft>();

function prefixOf({ id }: Snapshot, shelf: Shelf): string {
  return `${id} ${shelf} `;
}

function parseDraft(json: string | undefined): Draft | undefined {
  try {
    const draft = JSON.parse(json ?? "");
    return typeof draft.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

export function storedDrafts(snapshot: Snapshot): Pick<State, Shelf> {
  function load<Key extends string>(shelf: Shelf): Map<Key, Draft> {
    const prefix = prefixOf(snapshot, shelf);
    const drafts = new Map<Key, Draft>();
    for (const key of storedKeys(prefix)) {
      const draft = parseDraft(stored(prefix + key));
      if (draft) drafts.set(key as Key, draft);
    }
    for (const [key, draft] of unkept)
      if (key.startsWith(prefix)) drafts.set(key.slice(prefix.length) as Key, draft);
    return drafts;
  }
  return { drafts: load("drafts"), inputDrafts: load("inputDrafts") };
}

/** Undefined drops the draft. */
export function setDraft(shelf: Shelf, key: string, draft: Draft | undefined): void {
  const drafts = new Map<string, Draft>(state[shelf]);
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  set({ [shelf]: drafts });

  const storageKey = prefixOf(state.snapshot, shelf) + key;
  if (store(storageKey, draft && JSON.stringify(draft))) return void unkept.delete(storageKey);
  if (!unkept.has(storageKey))
    notify("The browser has no room for this edit. Save it before you reload.", true);
  unkept.set(storageKey, draft!);
}

/** Takes in what other tabs edit, and asks before leaving if that would lose an edit. */
export function guardDrafts(): void {
  addEventListener("storage", () => set(storedDrafts(state.snapshot)));
  addEventListener("beforeunload", (event) => {
    if (unkept.size > 0) event.preventDefault();
  });
}
