// Drafts whose root or prompt is gone, or that may belong to another folder. The user chooses what becomes of
// each.

import { EXAMPLES_ENDING } from "../../pkg-template/project/names.js";
import { download } from "../download.js";
import { keyOf, type FileKey } from "../files.js";
import { offerUndo } from "./discarding.js";
import { exampleKey, exampleOf, loadDrafts, setDraft } from "./drafts.js";
import { jumpTo } from "./selection.js";
import { set, state, type Draft, type State, type Orphan, type Subject } from "./store.js";
import { addressOf, storeDraft } from "./stored-drafts.js";

export interface Offer {
  title: string;
  /** Why they are not open, as the end of a sentence. */
  reason: string;
  /** Absent if the project has no such file or prompt, or if that has unsaved edits of its own. */
  open?: (() => void) | undefined;
  download(): void;
  discard(): void;
}

function titleOf({ root, path, name, label }: Subject): string {
  if (name !== undefined) return `the inputs of ${name}${label === undefined ? "" : ` (${label})`}`;
  return root === undefined ? path! : `${root}/${path}`;
}

function offerOf(subject: Subject, draft: Draft, keep: (draft: Draft | undefined) => void): Offer {
  const { path, name, label = "unsaved" } = subject;
  const title = titleOf(subject);
  return {
    title,
    reason: "made when other files were open here",
    download() {
      if (path !== undefined) download(path, draft.text);
      else download(name + EXAMPLES_ENDING, `{ ${JSON.stringify(label)}: ${draft.text} }\n`);
    },
    discard() {
      keep(undefined);
      offerUndo(title, () => keep(draft));
    },
  };
}

/** The saved file of that path, in the root of that label if there is a choice. */
function fileFor({ snapshot, saved }: State, { root, path }: Subject): FileKey | undefined {
  if (path === undefined) return undefined;
  const files = snapshot.roots
    .map(({ label }, root) => ({ label, key: keyOf({ root, path }) }))
    .filter(({ key }) => saved.has(key));
  return (files.find(({ label }) => label === root) ?? files[0])?.key;
}

function keepOrphan(key: string, draft: Draft | undefined): void {
  storeDraft(key, draft);
  set(loadDrafts(state.snapshot));
}

function offerOfOrphan(state: State, { key, draft, subject }: Orphan): Offer | undefined {
  const { name, label } = subject;
  const file = fileFor(state, subject);
  const hasPrompt = name !== undefined && state.outline?.names.includes(name);
  // Nothing says which project a draft of 0.1.0 is from, so it is offered wherever it fits.
  if (!addressOf(key) && !file && !hasPrompt) return undefined;
  if (file && state.saved.get(file) === draft.text) return undefined;

  function open(): void {
    keepOrphan(key, undefined);
    if (file) {
      setDraft("drafts", file, draft);
      jumpTo(file);
    } else {
      setDraft("inputDrafts", exampleKey(name, label), draft);
      set({ name, label, pane: "inputs" });
    }
  }
  const fits = file ? !state.drafts.has(file) : hasPrompt && !state.inputDrafts.has(exampleKey(name, label));
  return { ...offerOf(subject, draft, (draft) => keepOrphan(key, draft)), open: fits ? open : undefined };
}

export function offersOf(state: State): Offer[] {
  const { orphans, inputDrafts, outline } = state;
  const ofLostPrompts = [...inputDrafts]
    .filter(([key]) => outline && !outline.names.includes(exampleOf(key).name))
    .map(([key, draft]) => ({
      ...offerOf(exampleOf(key), draft, (draft) => setDraft("inputDrafts", key, draft)),
      reason: "but that prompt is gone",
    }));
  return [...orphans.flatMap((orphan) => offerOfOrphan(state, orphan) ?? []), ...ofLostPrompts];
}
