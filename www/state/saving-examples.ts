// Saves the inputs as an example, or downloads its file on a site.

import { editable } from "../../pkg-template/preview/line-endings.js";
import { EXAMPLES_ENDING } from "../../pkg-template/project/names.js";
import { withExample } from "../examples-file.js";
import { formatted, parseInputs, type Inputs } from "../json.js";
import { messageOf } from "../wording.js";
import { forgetDiscarded } from "./discarding.js";
import { exampleKey, setDraft } from "./drafts.js";
import { currentExample, draftedLabels, exampleAt, type Example } from "./examples.js";
import { inTurn, write } from "./project.js";
import { notify, set, state } from "./store.js";

interface SaveOptions {
  /** Whether the label was just typed, and so must not be in use. */
  isNew?: boolean;
  /**
   * Replaces the version on disk that the conflict shows. If the file changes again first, the save is
   * refused.
   */
  overwrite?: boolean;
}

/** The page cannot read a downloaded file back, so each download also holds the examples of the earlier ones. */
function withDownloads(text: string, name: string | undefined): string {
  for (const label of draftedLabels(state, name)) {
    const { downloaded } = state.inputDrafts.get(exampleKey(name, label))!;
    if (downloaded !== undefined) text = withExample(text, label!, parseInputs(downloaded));
  }
  return text;
}

/**
 * Keeps a downloaded example as a draft. If it got a new label, the example that it came from loses these
 * edits.
 */
function keepDownloaded(from: Example, key: string, text: string): void {
  if (key === from.key) return setDraft("inputDrafts", key, { text, base: from.saved, downloaded: text });
  setDraft("inputDrafts", key, { text, base: null, downloaded: text });
  const { draft } = from;
  setDraft("inputDrafts", from.key, draft?.downloaded ? { ...draft, text: draft.downloaded } : undefined);
}

/** Saves the inputs under a label, and resolves to whether it did. */
export function saveExample(label: string, { isNew, overwrite }: SaveOptions = {}): Promise<boolean> {
  const { name, rendering } = state;
  const seen = currentExample(state);
  function refuse(reason: string): false {
    notify(`Not saved: ${reason}`, true);
    return false;
  }

  return inTurn(async () => {
    // An earlier turn may have saved these inputs, or another example of the file.
    const from = exampleAt(state, name, seen.label);
    const { file, labels, problem, key, saved, draft, json } = from;
    if (!isNew && !draft) {
      if (!seen.draft) notify("This example has no unsaved edits.");
      return false;
    }
    if (problem) return refuse(`${file?.path} must be put right first. ${problem}`);
    if (isNew && labels.includes(label)) return refuse(`there is already an example named “${label}”`);
    if (!isNew && saved !== (overwrite ? seen.saved : draft?.base))
      return refuse("this example has changed on disk");
    let inputs: Inputs;
    try {
      inputs = parseInputs(json ?? rendering?.placeholders ?? "{}");
    } catch (error) {
      return refuse(messageOf(error));
    }

    const { root = 0, path = name + EXAMPLES_ENDING } = file ?? {};
    const base = file ? editable(file.text) : null;
    const text = withExample(withDownloads(base ?? "{}", name), label, inputs);
    const newKey = exampleKey(name, label);
    const isWritten = await write({ root, path, base, text }, () => {
      forgetDiscarded(key);
      // Typing may have gone on during the save.
      const later = state.inputDrafts.get(key);
      setDraft("inputDrafts", key, undefined);
      if (later && later.text !== draft?.text)
        setDraft("inputDrafts", newKey, { text: later.text, base: formatted(inputs) });
    });
    if (!state.source.save) keepDownloaded(from, newKey, formatted(inputs));
    if (isWritten && state.name === name) set({ label });
    return isWritten;
  });
}
