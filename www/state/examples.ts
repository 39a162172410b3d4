// The inputs of the selected prompt: its examples, and edits to them.

import type { ExamplesFile, Snapshot } from "../../pkg-template/preview/snapshot.js";
import { examplesIn, formatted } from "../json.js";
import { discardDraft, discardedDraft } from "./discarding.js";
import { exampleKey, exampleOf, setDraft } from "./drafts.js";
import { set, state, whenChanged, type Draft, type State } from "./store.js";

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

export function draftedLabels({ inputDrafts }: State, name: string | undefined): (string | undefined)[] {
  return [...inputDrafts.keys()]
    .map(exampleOf)
    .flatMap((example) => (example.name === name ? [example.label] : []));
}

export function exampleAt(state: State, name: string | undefined, label: string | undefined): Example {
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

/**
 * The chosen example. If there is none, it is one with unsaved edits, so that no change on disk hides those,
 * or else the first.
 */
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
  whenChanged(["snapshot"], ({ snapshot: earlier }) => {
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
