import { fileOf, fullPathOf } from "../files.js";
import { exampleOf } from "../state/drafts.js";
import { selectFile } from "../state/selection.js";
import { set, type State } from "../state/store.js";
import { counted } from "../wording.js";

/** Counts the files with unsaved edits, and leads to each. A prompt's examples are one file. */
export function UnsavedList({ state: { drafts, inputDrafts, snapshot } }: { state: State }) {
  const examples = new Map([...inputDrafts.keys()].map(exampleOf).map(({ name, label }) => [name, label]));
  const count = drafts.size + examples.size;
  if (count === 0) return null;
  return (
    <details class="summary unsaved-list">
      <summary>
        <span class="unsaved" />
        {counted(count, "unsaved file")}
      </summary>
      <div>
        {[...drafts.keys()].map((file) => (
          <button onClick={() => selectFile(file)}>{fullPathOf(snapshot, fileOf(file))}</button>
        ))}
        {[...examples].map(([name, label]) => (
          <button onClick={() => set({ name, label, pane: "inputs" })}>Examples of {name}</button>
        ))}
      </div>
    </details>
  );
}
