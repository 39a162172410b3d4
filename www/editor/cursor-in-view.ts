import { EditorView, ViewPlugin } from "@codemirror/view";

/** When the problem list or a banner takes room from the editor, the cursor's line stays in sight if it was. */
export const cursorInView = ViewPlugin.define((view) => {
  let height = 0;
  const observer = new ResizeObserver(() => {
    const { top, bottom, height: now } = view.scrollDOM.getBoundingClientRect();
    const { head } = view.state.selection.main;
    const cursor = view.coordsAtPos(head);
    const wasCovered = cursor && cursor.bottom > bottom && cursor.top < top + height;
    height = now;
    if (wasCovered) view.dispatch({ effects: EditorView.scrollIntoView(head) });
  });
  observer.observe(view.scrollDOM);
  return { destroy: () => observer.disconnect() };
});
