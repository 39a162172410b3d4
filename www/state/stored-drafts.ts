// Drafts in the browser's storage. Each has its own key, so that two tabs never undo each other's work.

import { store, stored, storedKeys } from "./storage.js";
import type { Draft, Subject } from "./store.js";

/** Where a draft belongs. It names a root by its label, since roots come, go and change places. */
export interface Address extends Subject {
  /** The snapshot's `home` and `copy`. */
  home: string;
  copy?: string;
}

const PREFIX = "draft ";

/** The drafts that exist only in this page, by their keys. */
const unstored = new Map<string, Draft>();

export function keyFor({ home, copy, root, path, name, label }: Address): string {
  return PREFIX + JSON.stringify({ home, copy, root, path, name, label });
}

/** Undefined for a key that 0.1.0 wrote. */
export function addressOf(key: string): Address | undefined {
  return key.startsWith(PREFIX) ? JSON.parse(key.slice(PREFIX.length)) : undefined;
}

function parseDraft(json: string | undefined): Draft | undefined {
  try {
    const draft = JSON.parse(json ?? "");
    return typeof draft.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

/** The drafts of every project. */
export function storedDrafts(): { key: string; draft: Draft }[] {
  return [...new Set([...storedKeys(), ...unstored.keys()])].flatMap((key) => {
    const draft = unstored.get(key) ?? parseDraft(stored(key));
    return draft ? { key, draft } : [];
  });
}

/** Undefined drops the draft. Returns false when a draft first fails to fit. */
export function storeDraft(key: string, draft: Draft | undefined): boolean {
  const wasUnstored = unstored.delete(key);
  if (store(key, draft && JSON.stringify(draft))) return true;
  unstored.set(key, draft!);
  return wasUnstored;
}

export function hasUnstoredDrafts(): boolean {
  return unstored.size > 0;
}
