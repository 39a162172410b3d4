// The inputs of the selected prompt: its examples, and edits to them.

import { editable } from "../../pkg-template/preview/line-endings.js";
import type { ExamplesFile } from "../../pkg-template/preview/snapshot.js";
import { EXAMPLES_ENDING } from "../../pkg-template/project/names.js";
import { withExample } from "../examples-file.js";
import { examplesIn, formatted, parseInputs, type Inputs } from "../json.js";
import { messageOf } from "../wording.js";
import { setDraft } from "./drafts.js";
import { inTurn, write } from "./project.js";
import { notify, set, state, type Draft, type State } from "./store.js";

type Examples = ReturnType<typeof examplesIn>;

export interface Example extends Examples {
  file?: ExamplesFile;
  /** Undefined for a prompt with no example. */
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

export function currentExample({ snapshot, name, label: chosen, inputDrafts }: State): Example {
  const file = snapshot.examples.find((file) => file.name === name);
  const { examples, problem } = examplesOf(file);
  const label = chosen !== undefined && examples.has(chosen) ? chosen : examples.keys().next().value;
  const key = JSON.stringify([name, label]);
  const saved = label === undefined ? null : formatted(examples.get(label));
  const draft = inputDrafts.get(key);
  return { file, examples, problem, label, key, saved, draft, json: draft?.text ?? saved ?? undefined };
}

export function editInputs(text: string): void {
  const { key, saved, draft } = currentExample(state);
  setDraft("inputDrafts", key, text === saved ? undefined : { text, base: draft ? draft.base : saved });
}

export function discardInputs(): void {
  setDraft("inputDrafts", currentExample(state).key, undefined);
}

/** Saves the inputs under a label. `overwrite` replaces an example that has changed on disk since its edit began. */
export function saveExample(label: string, { overwrite = false } = {}): Promise<void> {
  const { name, rendering } = state;
  const { file, examples, problem, key, saved, draft, json, label: current } = currentExample(state);
  const refuse = async (reason: string) => notify(`Not saved: ${reason}`, true);
  if (problem) return refuse(`${file?.path} must be put right first. ${problem}`);
  if (label !== current && examples.has(label)) return refuse(`there is already an example named “${label}”`);
  if (label === current && draft && draft.base !== saved && !overwrite) {
    return refuse("this example has changed on disk");
  }
  let inputs: Inputs;
  try {
    inputs = parseInputs(json ?? rendering?.placeholders ?? "{}");
  } catch (error) {
    return refuse(messageOf(error));
  }

  const { root = 0, path = name + EXAMPLES_ENDING } = file ?? {};
  const base = file ? editable(file.text) : null;
  return inTurn(() =>
    write({ root, path, base, text: withExample(base ?? "{}", label, inputs) }, () => {
      const later = state.inputDrafts.get(key);
      setDraft("inputDrafts", key, undefined);
      if (later && later.text !== draft?.text) {
        setDraft("inputDrafts", JSON.stringify([name, label]), { text: later.text, base: formatted(inputs) });
      }
      if (state.name === name) set({ label });
    }),
  );
}
