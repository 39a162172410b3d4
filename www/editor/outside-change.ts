// A change that was not typed in an editor, such as one on disk. Undo must never take it back.

import { redo, undo } from "@codemirror/commands";
import type { EditorState, StateCommand } from "@codemirror/state";

export interface Change {
  from: number;
  to: number;
  insert: string;
}

/** One change that spares what the texts share at each end, so that the cursor stays where it was. */
export function changeBetween(before: string, after: string): Change {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

function reaches(command: StateCommand, state: EditorState, { from, to }: Change): boolean {
  let isTouched = false;
  const dispatch: Parameters<StateCommand>[0]["dispatch"] = (step) => {
    isTouched = step.changes.touchesRange(from, to) !== false;
    [state, from, to] = [step.state, step.changes.mapPos(from), step.changes.mapPos(to)];
  };
  while (command({ state, dispatch })) if (isTouched) return true;
  return false;
}

/** Whether some undo or redo would alter the text that the change puts in, and so mix two versions. */
export function clashesWithHistory(state: EditorState, change: Change): boolean {
  return reaches(undo, state, change) || reaches(redo, state, change);
}
