import { fileOf } from "../files.js";
import { selectFile } from "../state/selection.js";
import { notify, set, type Report } from "../state/store.js";
import { Banner } from "../widgets/banner.js";
import { messageOf } from "../wording.js";

/**
 * What the last rename or delete did. It stays until it is dismissed, since there may be something to put
 * right.
 */
export function ReportBanner({ report: { text, leftOver = [], undo } }: { report: Report }) {
  const refuse = (error: unknown) => notify(`Not restored: ${messageOf(error)}`, true);
  return (
    <section class="report" aria-label="Last change to the files" aria-live="polite">
      <Banner tone={leftOver.length > 0 ? "warning" : "note"}>
        <p>{text}</p>
        {undo && <button onClick={() => undo().catch(refuse)}>Undo</button>}
        <button onClick={() => set({ report: undefined })}>Dismiss</button>
        <ul>
          {leftOver.map(({ file, line, column, message }) => (
            <li>
              <button class="chip" onClick={() => selectFile(file, { line, column })}>
                {fileOf(file).path}:{line}
              </button>{" "}
              {message}
            </li>
          ))}
        </ul>
      </Banner>
    </section>
  );
}
