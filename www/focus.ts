/** Puts the focus in the editor, after the drawing that a change of state has queued. */
export function focusEditor(): void {
  queueMicrotask(() => document.querySelector<HTMLElement>("#editor .cm-content")?.focus());
}
