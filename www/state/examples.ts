// The inputs of the selected prompt: its examples, and edits to them.

import { editable } from "../../pkg-template/preview/line-endings.js";
import type { ExamplesFile, Snapshot } from "../../pkg-template/preview/snapshot.js";
import { EXAMPLES_ENDING } from "../../pkg-template/project/names.js";
import { withExample } from "../examples-file.js";
import { examplesIn, formatted, parseInputs, type Inputs } from "../json.js";
import { messageOf } from "../wording.js";
import { discardDraft, discardedDraft, forgetDiscarded } from "./discarding.js";
import { exampleKey, exampleOf, setDraft } from "./drafts.js";
import { inTurn, write } from "./project.js";
import { notify, set, state, whenChanged, type Draft, type State } from "./store.js";

type Examples = ReturnType<typeof examplesIn>;

export interface Example extends Examples {
  file?: ExamplesFile;
  /** Those in the file, and those that only a draft has. */
  labels: (string | undefined)[];
  /** Undefined for placeholders, and for inputs that began as them. */
  label?: string;
  key: string;
  saved: string | null;
  draft?: Draft;
  /** The inputs to render. Undefined calls for placeholders. */
  json?: string;
}

const parsed = new WeakMap<ExamplesFile, Examples>();

export function examplesOf(file: ExamplesFile | undefined): Examples {
  if (!file) return { examples: new Map() };
  if (!parsed.has(file)) parsed.set(file, examplesIn(file.text));
  return parsed.get(file)!;
}

function fileFor({ examples }: Snapshot, name: string | undefined): ExamplesFile | undefined {
  return examples.find((file) => file.name === name);
}

function draftedLabels({ inputDrafts }: State, name: string | undefined): (string | undefined)[] {
  return [...inputDrafts.keys()]
    .map(exampleOf)
    .flatMap((example) => (example.name === name ? [example.label] : []));
}

function exampleAt(state: State, name: string | undefined, label: string | undefined): Example {
  const file = fileFor(state.snapshot, name);
  const { examples, problem } = examplesOf(file);
  const labels = [...new Set([...examples.keys(), ...draftedLabels(state, name)])];
  const key = exampleKey(name, label);
  const saved = label !== undefined && examples.has(label) ? formatted(examples.get(label)) : null;
  const draft = state.inputDrafts.get(key);
  return {
    file,
    examples,
    problem,
    labels,
    label,
    key,
    saved,
    draft,
    json: draft?.text ?? saved ?? undefined,
  };
}

/** The example that was chosen. Else unsaved inputs come first, so that no change on disk hides them. */
export function currentExample(state: State): Example {
  const { name, label } = state;
  const chosen = exampleAt(state, name, label);
  if (chosen.json !== undefined) return chosen;
  const drafted = draftedLabels(state, name);
  return exampleAt(state, name, (drafted.length > 0 ? drafted : chosen.labels)[0]);
}

export function editInputs(text: string): void {
  const { key, label, saved, draft } = currentExample(state);
  const { base } = discardedDraft(key, text) ?? draft ?? { base: saved };
  if (text === saved) set({ label });
  setDraft("inputDrafts", key, text === saved ? undefined : { ...draft, text, base });
}

export function discardInputs(): void {
  const { key, label, saved } = currentExample(state);
  if (saved !== null) set({ label });
  discardDraft("inputDrafts", key, "the inputs");
}

/** Moves a draft along when its example gets another label on disk. */
export function followRenamedExamples(): void {
  let before = state.snapshot;
  whenChanged(["snapshot"], () => {
    const earlier = before;
    before = state.snapshot;
    if (earlier.id !== state.snapshot.id) return;
    for (const [key, draft] of state.inputDrafts) {
      const { name, label } = exampleOf(key);
      const { saved, examples } = exampleAt(state, name, label);
      if (saved !== null) continue;
      const known = examplesOf(fileFor(earlier, name)).examples;
      const renamed = [...examples.keys()]
        .filter((label) => !known.has(label))
        .map((label) => exampleAt(state, name, label))
        .find((example) => example.saved === draft.base && !example.draft);
      if (!renamed || !known.has(label!)) continue;
      setDraft("inputDrafts", renamed.key, draft);
      setDraft("inputDrafts", key, undefined);
      if (state.name === name && state.label === label) set({ label: renamed.label });
    }
  });
}

interface SaveOptions {
  /** Whether the label was just typed, and so must not be in use. */
  isNew?: boolean;
  /** Replaces the version on disk that the page is now warning of, and no later one. */
  overwrite?: boolean;
}

/** A download changes nothing that the page can read, so each one repeats those before it. */
function withDownloads(text: string, name: string | undefined): string {
  for (const label of draftedLabels(state, name)) {
    const { downloaded } = state.inputDrafts.get(exampleKey(name, label))!;
    if (downloaded !== undefined) text = withExample(text, label!, parseInputs(downloaded));
  }
  return text;
}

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
