import type { ButtonHTMLAttributes } from "preact";

const FIELDS = ".cm-content, .form :is(textarea, input, select)";

/** The field that was last used in each pane. */
const lastFields = new WeakMap<Element, HTMLElement>();

addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLElement && target.matches(FIELDS))
    lastFields.set(target.closest(".pane")!, target);
});

/** Gives the focus back to a pane's field, once the drawing that is queued has removed what had it. */
export function resumeEditing(pane: Element): void {
  queueMicrotask(() => {
    const last = lastFields.get(pane);
    const field = last?.isConnected ? last : pane.querySelector<HTMLElement>(FIELDS);
    (field ?? pane.querySelector("button"))?.focus({ preventScroll: true });
  });
}

/** The first click of a double click removes the button. The second must not press what has taken its place. */
function ignoreSecondClick(): void {
  const done = new AbortController();
  function ignore(event: MouseEvent): void {
    if (event.detail < 2) return done.abort();
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ["mousedown", "click"] as const)
    addEventListener(type, ignore, { capture: true, signal: done.signal });
}

/** A button that saves or discards a draft, and so removes or disables itself. */
export function DraftButton({ onPress, ...attributes }: ButtonHTMLAttributes & { onPress(): unknown }) {
  return (
    <button
      {...attributes}
      onClick={({ currentTarget }) => {
        ignoreSecondClick();
        onPress();
        resumeEditing(currentTarget.closest(".pane")!);
      }}
    />
  );
}
