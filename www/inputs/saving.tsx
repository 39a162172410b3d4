// The parts of the inputs pane that choose, save and discard an example.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useSaveKey } from "../shortcuts.js";
import { exampleKey } from "../state/drafts.js";
import { discardInputs, type Example } from "../state/examples.js";
import { saveExample } from "../state/saving-examples.js";
import { set, type State } from "../state/store.js";
import { Conflict } from "../widgets/conflict.js";
import { DraftButton, resumeEditing } from "../widgets/draft-button.js";

export function ExamplePicker({ state, example }: { state: State; example: Example }) {
  const { labels, label, draft } = example;
  if (labels.every((label) => label === undefined))
    return <span class="tag">{draft ? "no example yet" : "placeholders"}</span>;
  return (
    <select
      aria-label="Example"
      onChange={(event) => set({ label: labels[event.currentTarget.selectedIndex] })}
    >
      {labels.map((option) => (
        <option value={option ?? ""} selected={option === label}>
          {option ?? "no name yet"}
          {state.inputDrafts.has(exampleKey(state.name, option)) && " (unsaved)"}
        </option>
      ))}
    </select>
  );
}

export function Naming({ onDone }: { onDone(): void }) {
  const input = useRef<HTMLInputElement>(null);
  const isSaving = useRef(false);
  useLayoutEffect(() => input.current!.focus(), []);
  useSaveKey(() => input.current!.form!.requestSubmit());

  function close(): void {
    const pane = input.current?.closest(".pane");
    onDone();
    if (pane) resumeEditing(pane);
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isSaving.current) return;
    isSaving.current = true;
    if (await saveExample(input.current!.value.trim(), { isNew: true })) close();
    isSaving.current = false;
  }

  return (
    <form class="banner note" onKeyDown={({ key }) => key === "Escape" && close()} onSubmit={submit}>
      <input
        ref={input}
        aria-label="Name of the example"
        placeholder="Name of the example"
        required
        pattern=".*\S.*"
      />
      <button type="button" onClick={close}>
        Cancel
      </button>
      <button class="primary">Save example</button>
    </form>
  );
}

export function ExampleConflict({ example: { draft, saved, label, problem } }: { example: Example }) {
  // An examples file that cannot be read has a warning of its own.
  if (!draft || draft.base === saved || problem || label === undefined) return null;
  return (
    <Conflict
      what="example"
      onDisk={saved ?? undefined}
      onDiscard={discardInputs}
      onOverwrite={() => saveExample(label, { overwrite: true })}
    />
  );
}

export function EditedInputs({ state, example, onName }: { state: State; example: Example; onName(): void }) {
  const { label, draft } = example;
  const save = () => (label === undefined ? onName() : saveExample(label));
  useSaveKey(save);
  if (!draft) return null;
  const verb = state.source.save ? "Save" : "Download";
  return (
    <footer class="bar status">
      <span class="unsaved" />
      Edited inputs
      <span class="spacer" />
      <DraftButton onPress={discardInputs}>Discard</DraftButton>
      {label === undefined ? (
        <button class="primary" onClick={onName}>
          {verb}
        </button>
      ) : (
        <DraftButton class="primary" onPress={save}>
          {verb}
        </DraftButton>
      )}
    </footer>
  );
}
