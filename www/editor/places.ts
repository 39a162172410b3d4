import type { Text } from "@codemirror/state";
import type { Place } from "../state/store.js";

function offsetOf(doc: Text, line: number, column: number): number {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + Math.max(column - 1, 0), to);
}

/** The place as offsets, kept inside a text that may have changed since. */
export function rangeOf(doc: Text, { line, column, endLine = line, endColumn = column }: Place) {
  const from = offsetOf(doc, line, column);
  return { from, to: Math.max(from, offsetOf(doc, endLine, endColumn)) };
}
