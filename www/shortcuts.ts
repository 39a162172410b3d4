import { saveFile } from "./state/editing.js";
import { set, state } from "./state/store.js";

export const MODIFIER = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";

function isShortcut(event: KeyboardEvent, key: string): boolean {
  return (
    (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key.toLowerCase() === key
  );
}

export function isSaveKey(event: KeyboardEvent): boolean {
  return isShortcut(event, "s");
}

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented) return;
    if (isSaveKey(event)) {
      event.preventDefault();
      if (state.file) void saveFile(state.file);
    } else if (isShortcut(event, "k")) {
      event.preventDefault();
      set({ pane: "files" });
      // This comes after the drawing that `set` has queued, which may be what shows the field.
      queueMicrotask(() => document.querySelector<HTMLInputElement>("#search")?.select());
    }
  });
}
