// A change that was not typed in an editor, such as one on disk. Undo must never take it back.

import { redo, undo } from "@codemirror/commands";
import type { EditorState, StateCommand } from "@codemirror/state";
import type { Change } from "../text-change.js";

/** Whether repeating the command, on a copy of the state, ever touches the changed range. */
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
