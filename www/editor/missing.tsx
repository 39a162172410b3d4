import { fileOf, hasTemplateEnding } from "../files.js";
import { set, type State } from "../state/store.js";

/** The page has a file that is not a template only while a template includes it. */
function absenceOf(path: string): string {
  return hasTemplateEnding(path)
    ? `There is no file ${path}.`
    : `No template includes ${path}, or there is no such file.`;
}

/** Stands in for the editor. The selection is kept, since a file may be gone only for the length of a checkout. */
export function Missing({ state: { file, name, outline, saved } }: { state: State }) {
  if (saved.size === 0 && !file) {
    return (
      <p class="empty">
        There are no templates yet. <code>promptree new tasks/summarize</code> writes the first.
      </p>
    );
  }
  if (!outline) return null;
  const isKnown = name !== undefined && outline.names.includes(name);
  if (!file && (isKnown || name === undefined)) return null;
  const other = isKnown ? name : outline.names[0];
  return (
    <div class="empty missing" role="status">
      <p>{file ? absenceOf(fileOf(file).path) : `There is no prompt named “${name}”.`}</p>
      {other !== undefined && (
        <button class="primary" onClick={() => set({ name: other, file: undefined, label: undefined })}>
          Open {other}
        </button>
      )}
    </div>
  );
}
