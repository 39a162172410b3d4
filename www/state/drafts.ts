// Unsaved edits: which of those in the browser's storage belong to the open project, and changing them.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { fileOf, keyOf, type FileKey } from "../files.js";
import { notify, set, state, type Draft, type State, type Orphan, type Subject } from "./store.js";
import { addressOf, hasUnstoredDrafts, keyFor, storeDraft, storedDrafts } from "./stored-drafts.js";

export type DraftKind = "drafts" | "inputDrafts";

/** The key of `inputDrafts`. Inputs that began as placeholders have no label. */
export function exampleKey(name: string | undefined, label: string | undefined): string {
  return JSON.stringify([name, label]);
}

export function exampleOf(key: string): { name: string; label?: string } {
  const [name, label] = JSON.parse(key);
  return { name, label: label ?? undefined };
}

function subjectOf({ roots }: Snapshot, kind: DraftKind, key: string): Subject {
  if (kind === "inputDrafts") return exampleOf(key);
  const { root, path } = fileOf(key as FileKey);
  return { root: roots[root]?.label, path };
}

function storageKey(snapshot: Snapshot, subject: Subject): string {
  return keyFor({ home: snapshot.home ?? snapshot.id, copy: snapshot.copy, ...subject });
}

/** Reads a key that 0.1.0 stored, which has the snapshot's `id` and a root's number. */
function oldDraft(snapshot: Snapshot, key: string): { id: string; subject: Subject } | undefined {
  const [, id, kind, rest] = /^(.*?) (drafts|inputDrafts) (\d+:.*|\[.*\])$/s.exec(key) ?? [];
  return id === undefined ? undefined : { id, subject: subjectOf(snapshot, kind as DraftKind, rest!) };
}

function adoptOldDrafts(snapshot: Snapshot): void {
  for (const { key, draft } of storedDrafts()) {
    const old = addressOf(key) ? undefined : oldDraft(snapshot, key);
    if (old?.id !== snapshot.id) continue;
    const newKey = storageKey(snapshot, old.subject);
    if (storedDrafts().some(({ key }) => key === newKey)) continue;
    storeDraft(key, undefined);
    storeDraft(newKey, draft);
  }
}

export function loadDrafts(snapshot: Snapshot): Pick<State, DraftKind | "orphans"> {
  adoptOldDrafts(snapshot);
  const drafts = new Map<FileKey, Draft>();
  const inputDrafts = new Map<string, Draft>();
  const orphans: Orphan[] = [];
  for (const { key, draft } of storedDrafts()) {
    const address = addressOf(key);
    if (!address) {
      const subject = oldDraft(snapshot, key)?.subject;
      if (subject) orphans.push({ key, draft, subject });
    } else if (address.home === (snapshot.home ?? snapshot.id)) {
      const { copy, name, label, path } = address;
      const root = snapshot.roots.findIndex(({ label }) => label === address.root);
      if (copy === snapshot.copy && name !== undefined) inputDrafts.set(exampleKey(name, label), draft);
      else if (copy === snapshot.copy && root >= 0) drafts.set(keyOf({ root, path: path! }), draft);
      else orphans.push({ key, draft, subject: address });
    }
  }
  return { drafts, inputDrafts, orphans };
}

/** Undefined drops the draft. */
export function setDraft(kind: DraftKind, key: string, draft: Draft | undefined): void {
  const drafts = new Map<string, Draft>(state[kind]);
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  // Undoing an earlier discard would replace this edit, so that is no longer offered.
  set({ [kind]: drafts, ...(state.notice?.undo && { notice: undefined }) });

  if (!storeDraft(storageKey(state.snapshot, subjectOf(state.snapshot, kind, key)), draft))
    notify("The browser has no room for this edit. Save it before you reload.", true);
}

/** Takes in what other tabs edit, and asks before leaving if that would lose an edit. */
export function guardDrafts(): void {
  addEventListener("storage", () => set(loadDrafts(state.snapshot)));
  addEventListener("beforeunload", (event) => {
    if (hasUnstoredDrafts()) event.preventDefault();
  });
}
