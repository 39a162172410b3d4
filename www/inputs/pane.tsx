import { json as jsonSupport, jsonParseLinter } from "@codemirror/lang-json";
import { linter } from "@codemirror/lint";
import { useMemo, useState } from "preact/hooks";
import { toJson } from "../../pkg-template/project/json-values.js";
import type { Shape } from "../../pkg-template/tools/types.js";
import { CodeEditor } from "../editor/code-editor.js";
import { Tabs } from "../widgets/tabs.js";
import { discardedDraft } from "../state/discarding.js";
import { currentExample, editInputs } from "../state/examples.js";
import { settledRendering } from "../state/rendering.js";
import type { State } from "../state/store.js";
import { Fields } from "./form.js";
import { EditedInputs, ExampleConflict, ExamplePicker, Naming } from "./saving.js";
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
  }, [json, toJson(shape)]);
}

export function InputsPane({ state }: { state: State }) {
  const [mode, setMode] = useState<keyof typeof MODES>("form");
  const [isNaming, setNaming] = useState(false);
  const example = currentExample(state);
  const { key } = example;
  const rendering = state.rendering?.name === state.name ? settledRendering(state) : undefined;
  const json = example.json ?? rendering?.placeholders ?? "{}";

  if (state.name === undefined) return <section class="pane" id="inputs" aria-label="Inputs" />;
  return (
    <section class="pane" id="inputs" aria-label="Inputs">
      <header class="bar">
        <h2>Inputs</h2>
        <ExamplePicker state={state} example={example} />
        <span class="spacer" />
        <button onClick={() => setNaming(true)}>Save as…</button>
        <Tabs class="segments" label="Inputs as" options={MODES} value={mode} onChange={setMode} />
      </header>
      {isNaming && <Naming onDone={() => setNaming(false)} />}
      <ExampleConflict example={example} />
      {mode === "json" ? (
        <CodeEditor
          id={`${state.snapshot.id} ${key}`}
          label="Inputs as JSON"
          text={json}
          extensions={extensions}
          onEdit={editInputs}
          isDiscarded={(text) => discardedDraft(key, text) !== undefined}
        />
      ) : (
        <div class="scroller form" key={key}>
          {rendering && <Form json={json} shape={rendering.inspection?.inputs ?? UNKNOWN} />}
        </div>
      )}
      <EditedInputs state={state} example={example} onName={() => setNaming(true)} />
    </section>
  );
}
