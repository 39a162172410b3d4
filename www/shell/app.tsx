import { EditorPane } from "../editor/pane.js";
import { InputsPane } from "../inputs/pane.js";
import { FileDialog } from "../manage/dialogs.js";
import { ReportBanner } from "../manage/report.js";
import { OutputPane } from "../output/pane.js";
import { problemsOf } from "../state/problems.js";
import { set, type Pane, type State } from "../state/store.js";
import { FilesPane } from "../tree/pane.js";
import { Icon, type IconName } from "../widgets/icons.js";
import { Masthead } from "./masthead.js";
import { MissingExample } from "./missing-example.js";
import { Notice } from "./notice.js";
import { Splitter } from "./splitter.js";
import { Warnings } from "./warnings.js";

const PANES: [Pane, string, IconName][] = [
  ["files", "Files", "folder"],
  ["editor", "Editor", "edit"],
  ["inputs", "Inputs", "partial"],
  ["output", "Output", "prompt"],
];

export function App({ state }: { state: State }) {
  const problems = problemsOf(state);
  return (
    <div class="app">
      <Masthead state={state} />
      <Warnings state={state} />
      <MissingExample state={state} />
      {state.report && <ReportBanner report={state.report} />}
      <main data-pane={state.pane}>
        <FilesPane state={state} problems={problems} />
        <Splitter pane="files" initial={18} />
        <EditorPane state={state} problems={problems} />
        <Splitter pane="inputs" initial={40} />
        <InputsPane state={state} />
        <Splitter pane="output" initial={40} />
        <OutputPane state={state} />
      </main>
      <nav class="pane-switch" aria-label="Panes">
        {PANES.map(([pane, label, icon]) => (
          <button aria-pressed={pane === state.pane} onClick={() => set({ pane })}>
            <Icon name={pane === "output" && state.rendering?.failure ? "error" : icon} />
            {label}
          </button>
        ))}
      </nav>
      {state.dialog && <FileDialog key={state.dialog} state={state} />}
      <Notice notice={state.notice} />
    </div>
  );
}

export function Unavailable({ reason }: { reason: string }) {
  return (
    <p class="empty" role="alert">
      The preview cannot start. {reason}
    </p>
  );
}
