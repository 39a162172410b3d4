import { json as jsonSupport, jsonParseLinter } from "@codemirror/lang-json";
import { linter } from "@codemirror/lint";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Shape } from "../../pkg-template/tools/types.js";
import { CodeEditor } from "../editor/code-editor.js";
import { Banner } from "../widgets/banner.js";
import { isSaveKey } from "../shortcuts.js";
import { Tabs } from "../widgets/tabs.js";
import { currentExample, discardInputs, editInputs, saveExample, type Example } from "../state/examples.js";
import { settledRendering } from "../state/rendering.js";
import { set, type State } from "../state/store.js";
import { Fields } from "./form.js";
import { formatted, parseInputs } from "../json.js";

const MODES = { form: "Form", json: "JSON" };
const extensions = [jsonSupport(), linter(jsonParseLinter(), { delay: 200 })];
const UNKNOWN: Shape = { type: "object", declared: false, required: true, guarded: false };

function Form({ json, shape }: { json: string; shape: Shape }) {
  return useMemo(() => {
    let value;
    try {
      value = parseInputs(json);
    } catch {
      return <p class="empty">The inputs are not a valid JSON object. Put them right in the JSON view.</p>;
    }
    if (Object.keys({ ...shape.fields, ...value }).length === 0)
      return <p class="empty">This prompt has no inputs.</p>;
    return (
      <Fields path="" shape={shape} value={value} onChange={(inputs) => editInputs(formatted(inputs))} />
    );
  }, [json, JSON.stringify(shape)]);
}

function Naming({ onDone }: { onDone(): void }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current!.focus(), []);
  return (
    <form
      class="banner note"
      onKeyDown={({ key }) => key === "Escape" && onDone()}
      onSubmit={(event) => {
        event.preventDefault();
        void saveExample(input.current!.value.trim()).then(onDone);
      }}
    >
      <input
        ref={input}
        aria-label="Name of the example"
        placeholder="Name of the example"
        required
        pattern=".*\S.*"
      />
      <button type="button" onClick={onDone}>
        Cancel
      </button>
      <button class="primary">Save example</button>
    </form>
  );
}

function Conflict({ example: { draft, saved, label } }: { example: Example }) {
  if (!draft || draft.base === saved || label === undefined) return null;
  return (
    <Banner>
      <p>This example was changed on disk after you began to edit it.</p>
      <button onClick={discardInputs}>Discard my edits</button>
      <button onClick={() => saveExample(label, { overwrite: true })}>Overwrite it</button>
    </Banner>
  );
}

export function InputsPane({ state }: { state: State }) {
  const [mode, setMode] = useState<keyof typeof MODES>("form");
  const [isNaming, setNaming] = useState(false);
  const example = currentExample(state);
  const { examples, label, key, draft } = example;
  const rendering = state.rendering?.name === state.name ? settledRendering(state) : undefined;
  const json = example.json ?? rendering?.placeholders ?? "{}";
  const save = () => (label === undefined ? setNaming(true) : saveExample(label));

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSaveKey(event)) return;
    event.preventDefault();
    if (draft || label === undefined) void save();
  }

  if (state.name === undefined) return <section class="pane" id="inputs" aria-label="Inputs" />;
  return (
    <section class="pane" id="inputs" aria-label="Inputs" onKeyDown={onKeyDown}>
      <header class="bar">
        <h2>Inputs</h2>
        {label === undefined ? (
          <span class="tag">{draft ? "no example yet" : "placeholders"}</span>
        ) : (
          <select
            aria-label="Example"
            value={label}
            onChange={(event) => set({ label: event.currentTarget.value })}
          >
            {[...examples.keys()].map((label) => (
              <option value={label}>{label}</option>
            ))}
          </select>
        )}
        <span class="spacer" />
        <button onClick={() => setNaming(true)}>Save as…</button>
        <Tabs class="segments" label="Inputs as" options={MODES} value={mode} onChange={setMode} />
      </header>
      {isNaming && <Naming onDone={() => setNaming(false)} />}
      <Conflict example={example} />
      {mode === "json" ? (
        <CodeEditor id={key} label="Inputs as JSON" text={json} extensions={extensions} onEdit={editInputs} />
      ) : (
        <div class="scroller form" key={key}>
          {rendering && <Form json={json} shape={rendering.inspection?.inputs ?? UNKNOWN} />}
        </div>
      )}
      {draft && (
        <footer class="bar status">
          <span class="unsaved" />
          Edited inputs
          <span class="spacer" />
          <button onClick={discardInputs}>Discard</button>
          <button class="primary" onClick={save}>
            {state.source.save ? "Save" : "Download"}
          </button>
        </footer>
      )}
    </section>
  );
}
