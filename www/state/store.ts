// All that the page knows. It changes only through `set`, and no value in it is ever changed in place.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import type { FileKey } from "../files.js";
import type { Provider } from "../providers.js";
import type { Source } from "../sources/source.js";
import type { Audit, Edits, Opened, Outline, Output, Relinked, Rendering } from "../worker/protocol.js";

export const VIEWS = ["messages", "text", "request", "why", "changes"] as const;
export type View = (typeof VIEWS)[number];
export type Pane = "files" | "editor" | "inputs" | "output";

/** An unsaved edit. */
export interface Draft {
  text: string;
  /** The saved text that it began from, or null if there was none. */
  base: string | null;
  /** An example's inputs as last downloaded. Later downloads of its file hold them too. */
  downloaded?: string;
}

/** A draft that the page does not open by itself, because its root is gone or it may belong to another folder. */
export interface Orphan {
  /** Its key in the browser's storage. */
  key: string;
  draft: Draft;
  subject: Subject;
}

/** What a draft is an edit of: a file in the root of that label, or a prompt's example. */
export interface Subject {
  root?: string;
  path?: string;
  name?: string;
  label?: string;
}

export interface Place {
  line: number;
  column: number;
  endLine?: number;
  endColumn?: number;
}

/** What the last rename or delete did. */
export interface Report {
  text: string;
  leftOver?: Relinked["leftOver"];
  undo?: () => Promise<void>;
}

export interface State {
  source: Source;
  snapshot: Snapshot;
  connected: boolean;
  /** The snapshot's files as the editor holds them. */
  saved: ReadonlyMap<FileKey, string>;
  drafts: ReadonlyMap<FileKey, Draft>;
  /** Edited examples as JSON, by the prompt's name and the label. */
  inputDrafts: ReadonlyMap<string, Draft>;
  orphans: readonly Orphan[];

  /** The file in the editor. */
  file?: FileKey;
  /** The prompt in the output. */
  name?: string;
  /** The example that was chosen. Without one, it is the first. */
  label?: string;
  view: View;
  /** Whose request is shown. Without one, it is the first. */
  provider?: Provider;
  /** The variants that the output is rendered under, the preferred one first. */
  variants: readonly string[];
  /** The `maxTokens` of each prompt that was given one, by name. */
  budgets: ReadonlyMap<string | undefined, number | undefined>;
  /** The one pane that a narrow window shows. */
  pane: Pane;
  /** Where the editor should put the cursor. */
  reveal?: Place;
  dialog?: "create" | "rename" | "delete";
  report?: Report;

  /** What the renderer found when it opened the snapshot. */
  opened?: Opened;
  /** Every file and name, and the edits that they were listed with. */
  outline?: Outline & { edits: Edits };
  /** The last check of the whole tree, and the texts that it saw. */
  audit?: Audit & { edits: Edits; saved: State["saved"] };
  /** Why the whole tree could not be checked. */
  auditFailure?: string;
  /** The latest render, and what it was of. */
  rendering?: Rendering & { name?: string; file?: FileKey; edits: Edits };
  /** The latest render of this name that succeeded. */
  lastGood?: Rendering & { name?: string; output: Output };
  /** Whether `rendering` is out of date. */
  busy: boolean;
  notice?: { text: string; isError: boolean; undo?: () => void };
}

type Listener = (state: State, previous: State) => void;

const listeners = new Set<Listener>();

/** Set when the first project opens, before anything reads it. */
export let state: State;

export function set(changes: Partial<State>): void {
  const previous = state;
  const next = (state = { ...previous, ...changes });
  for (const listener of listeners) listener(next, previous);
}

/** Calls `listener`, with the state from before, whenever one of these fields changes. */
export function whenChanged(
  fields: readonly (keyof State)[] | "any",
  listener: (previous: State) => void,
): void {
  listeners.add((next, previous) => {
    if (fields === "any" || fields.some((field) => next[field] !== previous[field])) listener(previous);
  });
}

export function notify(text: string, isError = false): void {
  set({ notice: { text, isError } });
}
