// A CodeMirror editor that shows whatever text it is given, and remembers each document's cursor and history.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type ChangeSpec, type Extension } from "@codemirror/state";
import * as View from "@codemirror/view";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { colors } from "./colors.js";
import { hangingIndent } from "./hanging-indent.js";

const basics: Extension = [
  // Any other separator would turn a lone CR into a line break, and so change the file.
  EditorState.lineSeparator.of("\n"),
  View.EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
  View.EditorView.lineWrapping,
  hangingIndent,
  View.lineNumbers(),
  View.highlightActiveLine(),
  View.highlightActiveLineGutter(),
  View.highlightSpecialChars(),
  View.tooltips({ parent: document.body }),
  history(),
  bracketMatching(),
  search({ top: true }),
  syntaxHighlighting(colors),
  View.keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
];

/** Marks a change that the user did not type here. */
const fromOutside = Annotation.define<true>();

/** One change that spares what the texts share at each end, so that the cursor stays where it was. */
function changeBetween(before: string, after: string): ChangeSpec {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

interface Props {
  /** Which document this is. */
  id: string;
  text: string;
  label: string;
  extensions: Extension;
  onEdit(text: string): void;
  viewRef?: RefObject<View.EditorView | null>;
}

export function CodeEditor({ id, text, label, extensions, onEdit, viewRef }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useMemo(() => new View.EditorView(), []);
  const earlier = useMemo(() => new Map<string, EditorState>(), []);
  const latest = useRef(onEdit);
  latest.current = onEdit;

  useLayoutEffect(() => {
    parent.current!.append(view.dom);
    if (viewRef) viewRef.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const report = View.EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions[0]?.annotation(fromOutside)) latest.current(state.doc.toString());
    });
    const labelled = View.EditorView.contentAttributes.of({ "aria-label": label });
    const known = earlier.get(id);
    view.setState(
      known ?? EditorState.create({ doc: text, extensions: [extensions, basics, labelled, report] }),
    );
    view.dispatch({
      effects: View.EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }),
    });
    return () => void earlier.set(id, view.state);
  }, [id]);

  useLayoutEffect(() => {
    const shown = view.state.doc.toString();
    if (shown !== text)
      view.dispatch({ changes: changeBetween(shown, text), annotations: fromOutside.of(true) });
  }, [id, text]);

  return <div class="code-editor" ref={parent} />;
}
