import { useEffect } from "preact/hooks";
import { EditorPane } from "../editor/pane.js";
import { InputsPane } from "../inputs/pane.js";
import { FileDialog } from "../manage/dialogs.js";
import { ReportBanner } from "../manage/report.js";
import { OutputPane } from "../output/pane.js";
import { examplesOf } from "../state/examples.js";
import { problemsOf } from "../state/problems.js";
import { set, type Pane, type State } from "../state/store.js";
import { FilesPane } from "../tree/pane.js";
import { Banner } from "../widgets/banner.js";
import { Icon, type IconName } from "../widgets/icons.js";
import { ConfigBanners } from "./config-banners.js";
import { MissingExample } from "./missing-example.js";
import { OpenFolder } from "./open-folder.js";
import { Splitter } from "./splitter.js";
import { Strays } from "./strays.js";
import { switchTheme } from "./theme.js";

const PANES: [Pane, string, IconName][] = [
  ["files", "Files", "folder"],
  ["editor", "Editor", "edit"],
  ["inputs", "Inputs", "partial"],
  ["output", "Output", "prompt"],
];

function Masthead({ state: { snapshot, connected, name } }: { state: State }) {
  return (
    <header class="masthead">
      <img src="icon.svg" alt="" />
      <span class="brand wide-only">promptree</span>
      <span class="project wide-only">{snapshot.name}</span>
      <h1>
        <bdi>{name}</bdi>
      </h1>
      <span class="spacer" />
      {snapshot.live ? (
        <span class={connected ? "connection" : "connection lost"} role="status">
          {connected ? "Watching files" : "Server stopped"}
        </span>
      ) : (
        <OpenFolder />
      )}
      <button
        class="icon"
        aria-label="Switch between light and dark"
        title="Light or dark"
        onClick={switchTheme}
      >
        <Icon name="theme" />
      </button>
    </header>
  );
}

function Warnings({ state }: { state: State }) {
  const { snapshot } = state;
  const ofExamples = snapshot.examples.flatMap((file) => {
    const { problem } = examplesOf(file);
    return problem ? `${file.path} cannot be used. ${problem}` : [];
  });
  return (
    <div class="warnings">
      <Strays state={state} />
      <ConfigBanners state={state} />
      {[...snapshot.warnings, ...ofExamples].map((warning) => (
        <Banner>
          <p>{warning}</p>
        </Banner>
      ))}
    </div>
  );
}

function Notice({ notice }: Pick<State, "notice">) {
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => set({ notice: undefined }), notice.isError || notice.undo ? 10_000 : 2500);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notice" role="status">
      {notice && (
        <p>
          <Icon name={notice.isError ? "error" : "check"} />
          {notice.text}
          {notice.undo && (
            <button onMouseDown={(event) => event.preventDefault()} onClick={notice.undo}>
              Undo
            </button>
          )}
        </p>
      )}
    </div>
  );
}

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
