import { useLayoutEffect, useRef } from "preact/hooks";
import { saveFile } from "./state/editing.js";
import { set, state } from "./state/store.js";

export const MODIFIER = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

/** The ways to save of what the inputs pane shows. The last to appear, such as the box for a name, has the key. */
const inputSavers: { current(): unknown }[] = [];
/** The focus cannot say this, since it is lost when a button removes itself. */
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

function followWork({ target }: Event): void {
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
  addEventListener("focusin", followWork);
  addEventListener("pointerdown", followWork);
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
      // This comes after the drawing that `set` has queued, which may be what shows the field.
      queueMicrotask(() => document.querySelector<HTMLInputElement>("#search")?.select());
    }
  });
}
