import { useLayoutEffect, useRef } from "preact/hooks";
import { saveFile } from "./state/editing.js";
import { set, state } from "./state/store.js";

export const MODIFIER = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

/** What Ctrl+S may call in the inputs pane. It calls the last, so the box for a name comes before the example. */
const inputSavers: { current(): unknown }[] = [];
/**
 * Whether the inputs pane was the last to be used. The focus cannot tell: it is lost when a button removes
 * itself.
 */
let isInInputs = false;

function isShortcut(event: KeyboardEvent, letter: string): boolean {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return false;
  // On a layout with no Latin letters, the key counts by its place.
  const isLatin = /^[ -~]$/.test(event.key);
  return isLatin ? event.key.toLowerCase() === letter : event.code === `Key${letter.toUpperCase()}`;
}

/** Makes Ctrl+S call `save` while the user works in the inputs. */
export function useSaveKey(save: () => unknown): void {
  const latest = useRef(save);
  latest.current = save;
  useLayoutEffect(() => {
    inputSavers.push(latest);
    return () => void inputSavers.splice(inputSavers.indexOf(latest), 1);
  }, []);
}

function notePane({ target }: Event): void {
  const pane = target instanceof Element && target.closest(".pane");
  if (pane) isInInputs = pane.id === "inputs";
}

function save(): void {
  // A narrow window may have hidden the pane that was last used.
  const shows = (pane: string) => document.getElementById(pane)?.offsetParent != null;
  if (shows("inputs") && (isInInputs || !shows("editor"))) inputSavers.at(-1)?.current();
  else if (state.file) void saveFile(state.file);
}

export function listenForShortcuts(): void {
  addEventListener("focusin", notePane);
  addEventListener("pointerdown", notePane);
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented) return;
    if (isShortcut(event, "s")) {
      event.preventDefault();
      save();
    } else if (isShortcut(event, "z") && state.notice?.undo) {
      event.preventDefault();
      state.notice.undo();
    } else if (isShortcut(event, "k")) {
      event.preventDefault();
      set({ pane: "files" });
      // In a narrow window the field is hidden until the drawing that `set` has queued.
      queueMicrotask(() => document.querySelector<HTMLInputElement>("#search")?.select());
    }
  });
}
