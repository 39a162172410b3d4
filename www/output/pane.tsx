import { useMemo, useState } from "preact/hooks";
import { Banner } from "../widgets/banner.js";
import { Icon } from "../widgets/icons.js";
import { Tabs } from "../widgets/tabs.js";
import { fileAt, jumpTo } from "../state/selection.js";
import { set, type State, type View } from "../state/store.js";
import type { Failure } from "../worker/protocol.js";
import { CallOptionsBar } from "./call-options.js";
import { ChangesView } from "./changes.js";
import { CopyMenu } from "./copy-menu.js";
import { Messages } from "./messages.js";
import { TextView } from "./text-view.js";
import { Request } from "./request.js";
import { Size } from "./size.js";
import { Why } from "./why.js";

const VIEW_NAMES: Record<View, string> = {
  messages: "Messages",
  text: "Text",
  request: "Request",
  why: "Why",
  changes: "Changes",
};

function FailureNote({ state, failure: { message, at } }: { state: State; failure: Failure }) {
  const [headline, ...excerpt] = message.split("\n");
  const file = at && fileAt(state, at.path);
  return (
    <div class="failure" role="alert">
      <p>
        <Icon name="error" />
        <span>{headline}</span>
        {file && <button onClick={() => jumpTo(file, at)}>Go to line</button>}
      </p>
      {excerpt.length > 0 && <pre>{excerpt.join("\n")}</pre>}
    </div>
  );
}

function StandIns({ paths }: { paths: string[] }) {
  return (
    <Banner>
      <p>
        JSON cannot hold a function, so a placeholder stands in for{" "}
        {paths.map((path) => `${path}()`).join(", ")}. <code>promptree render</code> and <code>check</code>{" "}
        fail on these inputs.
      </p>
    </Banner>
  );
}

export function OutputPane({ state }: { state: State }) {
  const { view, rendering, lastGood, busy } = state;
  const [whitespace, setWhitespace] = useState(false);
  const { provider = "toAnthropic" } = state;
  const output = lastGood?.output;
  const failure = rendering?.failure;
  // The last comparison was of other edits, so it must not stay in view as the last output does.
  const isUncomparable = view === "changes" && failure !== undefined;
  const content = useMemo(() => {
    if (isUncomparable)
      return <p class="empty">The prompt does not render, so there is nothing to compare.</p>;
    if (!output) return null;
    if (view === "text") return <TextView output={output} whitespace={whitespace} />;
    if (view === "request")
      return <Request output={output} provider={provider} onProvider={(provider) => set({ provider })} />;
    if (view === "changes") return output.changes && <ChangesView changes={output.changes} />;
    return <Messages output={output.uncut ?? output} whitespace={whitespace} />;
  }, [view, output, whitespace, provider, isUncomparable]);
  const inspection = rendering?.inspection;
  return (
    <section class="pane" id="output" aria-label="Output" aria-busy={busy}>
      <header class="bar">
        <Tabs
          class="tabs"
          label="View"
          options={VIEW_NAMES}
          value={view}
          onChange={(view) => set({ view })}
        />
        <span class="spacer" />
        <CopyMenu output={rendering?.output} />
      </header>
      <CallOptionsBar state={state} />
      {rendering?.output?.standIns && <StandIns paths={rendering.output.standIns} />}
      <div
        class="scroller view"
        role="tabpanel"
        aria-label={VIEW_NAMES[view]}
        key={`${rendering?.name} ${view}`}
      >
        {view === "why" ? (
          inspection && (
            <div class="stack">
              <Why state={state} inspection={inspection} />
            </div>
          )
        ) : (
          <div class={failure && !isUncomparable ? "stack stale" : "stack"}>{content}</div>
        )}
      </div>
      {failure && <FailureNote state={state} failure={failure} />}
      <footer class="bar status">
        {lastGood &&
          !isUncomparable &&
          (failure ? (
            <span>Showing the last output that rendered</span>
          ) : (
            <Size output={lastGood.output} view={view} />
          ))}
        <span class="spacer" />
        <span class="legend">
          <span class="piece data">data</span>
        </span>
        <button aria-pressed={whitespace} onClick={() => setWhitespace(!whitespace)}>
          <Icon name="whitespace" />
          Whitespace
        </button>
      </footer>
    </section>
  );
}
