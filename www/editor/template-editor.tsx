import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fileOf, type FileKey } from "../files.js";
import { discardedDraft } from "../state/discarding.js";
import { edit } from "../state/editing.js";
import type { Problem } from "../state/problems.js";
import { set, type State } from "../state/store.js";
import type { Edits } from "../worker/protocol.js";
import { CodeEditor } from "./code-editor.js";
import { completeJinja } from "./completion.js";
import { cursorInView } from "./cursor-in-view.js";
import { jinja } from "./jinja.js";
import { includeLinks, setLinks } from "./links.js";
import { rangeOf } from "./places.js";

const extensions: Extension = [
  jinja,
  includeLinks,
  cursorInView,
  autocompletion({ override: [completeJinja], icons: false, interactionDelay: 0 }),
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...lintKeymap]),
];

function diagnosticOf(editor: EditorState, problem: Problem): Diagnostic {
  const range = rangeOf(editor.doc, problem);
  const { from, to } = range.from === range.to ? (editor.wordAt(range.from) ?? range) : range;
  const message = [problem.message, problem.suggestion].filter(Boolean).join("\n");
  return { from, to, severity: problem.severity, message };
}

interface Props {
  state: State;
  file: FileKey;
  text: string;
  problems: Problem[];
}

export function TemplateEditor({ state, file, text, problems }: Props) {
  const { snapshot, rendering, outline, reveal } = state;
  const viewRef = useRef<EditorView>(null);
  // A result for an older text has the wrong places. Until a newer one comes, CodeMirror moves the marks along.
  const isCurrent = (edits: Edits | undefined) =>
    edits && (edits.get(file) ?? state.saved.get(file)) === text;

  useLayoutEffect(() => {
    const view = viewRef.current!;
    if (!isCurrent(rendering?.edits)) return;
    const diagnostics = problems.map((problem) => diagnosticOf(view.state, problem));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [file, rendering, state.audit]);

  useLayoutEffect(() => {
    if (!isCurrent(outline?.edits)) return;
    viewRef.current!.dispatch({ effects: setLinks.of(outline?.files.get(file)?.links ?? []) });
  }, [file, outline]);

  useLayoutEffect(() => {
    if (!reveal) return;
    const view = viewRef.current!;
    const { from, to } = rangeOf(view.state.doc, reveal);
    view.dispatch({
      selection: { anchor: to, head: from },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    view.focus();
    set({ reveal: undefined });
  }, [reveal]);

  return (
    <CodeEditor
      id={`${snapshot.id} ${file}`}
      label={`Template ${fileOf(file).path}`}
      onEdit={(text) => edit(file, text)}
      isDiscarded={(text) => discardedDraft(file, text) !== undefined}
      {...{ text, extensions, viewRef }}
    />
  );
}
