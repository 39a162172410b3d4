// A CodeMirror editor that shows whatever text it is given, and remembers each document's cursor and history.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, Transaction, type Extension } from "@codemirror/state";
import * as View from "@codemirror/view";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { changeBetween } from "../text-change.js";
import { colors } from "./colors.js";
import { hangingIndent } from "./hanging-indent.js";
import { clashesWithHistory } from "./outside-change.js";

const undoHistory = new Compartment();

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
  undoHistory.of(history()),
  bracketMatching(),
  search({ top: true }),
  syntaxHighlighting(colors),
  View.keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
];

/** Marks a change that the user did not type here. */
const fromOutside = Annotation.define<true>();

function show(view: View.EditorView, text: string, isDiscarded: Props["isDiscarded"]): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  const changes = changeBetween(shown, text);
  const isUndoable = isDiscarded(shown) || isDiscarded(text);
  if (!isUndoable && clashesWithHistory(view.state, changes)) {
    // Taking the history out and putting it back is CodeMirror's way to empty it.
    view.dispatch({ effects: undoHistory.reconfigure([]) });
    view.dispatch({ effects: undoHistory.reconfigure(history()) });
  }
  const inHistory = isUndoable ? isolateHistory.of("full") : Transaction.addToHistory.of(false);
  view.dispatch({ changes, annotations: [fromOutside.of(true), inHistory] });
}

interface Props {
  /** Which document this is. */
  id: string;
  text: string;
  label: string;
  extensions: Extension;
  onEdit(text: string): void;
  /** Whether the user discarded this text. That can be undone, unlike other changes from outside. */
  isDiscarded(text: string): boolean;
  viewRef?: RefObject<View.EditorView | null>;
}

export function CodeEditor({ id, text, label, extensions, onEdit, isDiscarded, viewRef }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useMemo(() => new View.EditorView(), []);
  const earlier = useMemo(() => new Map<string, EditorState>(), []);
  const latestOnEdit = useRef(onEdit);
  latestOnEdit.current = onEdit;

  useLayoutEffect(() => {
    parent.current!.append(view.dom);
    if (viewRef) viewRef.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const report = View.EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions[0]?.annotation(fromOutside)) latestOnEdit.current(state.doc.toString());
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

  useLayoutEffect(() => show(view, text, isDiscarded), [id, text]);

  return <div class="code-editor" ref={parent} />;
}
