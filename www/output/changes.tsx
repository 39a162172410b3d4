import type { ChangedLine, Hunk } from "../../pkg-template/changes/hunks.js";
import { fileOf } from "../files.js";
import { jumpTo } from "../state/selection.js";
import { Banner } from "../widgets/banner.js";
import { counted } from "../wording.js";
import type { Changes } from "../worker/protocol.js";

const MOST_LINES = 2000;
const ELEMENTS = { same: "div", added: "ins", removed: "del" } as const;

function Line({ line: { kind, words } }: { line: ChangedLine }) {
  const Element = ELEMENTS[kind];
  return (
    <Element class="line">{words.map(({ text, changed }) => (changed ? <mark>{text}</mark> : text))}</Element>
  );
}

function Hunks({ hunks }: { hunks: Hunk[] }) {
  let room = MOST_LINES;
  return (
    <>
      {hunks.map((hunk) => {
        const shown = hunk.lines.slice(0, room);
        room -= shown.length;
        return (
          shown.length > 0 && (
            <div class="card hunk">
              {shown.map((line) => (
                <Line line={line} />
              ))}
            </div>
          )
        );
      })}
    </>
  );
}

function OutputChanges({ changes: { hunks, savedFailure } }: { changes: Changes }) {
  if (hunks.length === 0)
    return <p class="empty">With these inputs, the output is what the saved files give.</p>;
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (kind: ChangedLine["kind"]) =>
    counted(lines.filter((line) => line.kind === kind).length, "line");
  return (
    <>
      {savedFailure && (
        <Banner tone="note">
          <p>The saved files do not render, so every line is new. {savedFailure.split("\n")[0]}</p>
        </Banner>
      )}
      <p class="hint">
        {hunks[0]!.gaveUp && !savedFailure
          ? "Too many lines differ to compare them, so all of the saved output is shown as removed, and all of the new as added."
          : `Against the saved files, with the same inputs: ${count("added")} added, ${count("removed")} removed.`}
        {lines.length > MOST_LINES && ` The first ${counted(MOST_LINES, "line")} are shown.`}
      </p>
      <Hunks hunks={hunks} />
    </>
  );
}

export function ChangesView({ changes }: { changes: Changes }) {
  return (
    <>
      <OutputChanges changes={changes} />
      {changes.unseen.map(({ file, hunks }) => (
        <section class="unseen" aria-label="Other edits">
          <p class="hint">
            With other inputs, these edits may do more:{" "}
            <button
              class="chip"
              onClick={() => jumpTo(file, { line: hunks[0]!.lines[0]!.number, column: 1 })}
            >
              {fileOf(file).path}
            </button>
          </p>
          <Hunks hunks={hunks} />
        </section>
      ))}
    </>
  );
}
