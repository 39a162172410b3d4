import { Decoration, MatchDecorator, ViewPlugin, type EditorView, type ViewUpdate } from "@codemirror/view";

const indents = new MatchDecorator({
  regexp: /^ +/g,
  decorate(add, from, to) {
    const attributes = { class: "cm-hanging", style: `--indent: ${Math.min(to - from + 2, 24)}ch` };
    add(from, from, Decoration.line({ attributes }));
  },
});

/** Wraps an indented line under its own start, so that YAML and JSON keep their outline. */
export const hangingIndent = ViewPlugin.define(
  (view: EditorView) => ({
    lines: indents.createDeco(view),
    update({ view, docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.lines = indents.createDeco(view);
    },
  }),
  { decorations: ({ lines }) => lines },
);
