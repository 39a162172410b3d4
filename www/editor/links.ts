// The jump from an `include` to its file.

import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, type DecorationSet } from "@codemirror/view";
import type { OutlineFile } from "../../pkg-template/tools/types.js";
import { keyOf, type FileKey } from "../files.js";
import { MODIFIER } from "../shortcuts.js";
import { jumpTo } from "../state/selection.js";
import { rangeOf } from "./places.js";

export const setLinks = StateEffect.define<OutlineFile["links"]>();

const links = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, newDoc }) {
    const given = effects.find((effect): effect is StateEffect<OutlineFile["links"]> => effect.is(setLinks));
    if (!given) return marks.map(changes);
    const ranges = given.value.flatMap(({ at, to: file }) => {
      const { from, to } = rangeOf(newDoc, at);
      const attributes = { title: `${MODIFIER}+click or F12 opens ${file.path}` };
      return from < to
        ? Decoration.mark({ class: "cm-include", attributes, file: keyOf(file) }).range(from, to)
        : [];
    });
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function follow(view: EditorView, from: number, to = from): boolean {
  let file: FileKey | undefined;
  view.state.field(links).between(from, to, (_from, _to, { spec }) => void (file ??= spec.file));
  if (file) jumpTo(file);
  return file !== undefined;
}

function followAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  return follow(view, head) || follow(view, line.from, line.to);
}

export const includeLinks: Extension = [
  links,
  keymap.of(["F12", "Mod-Enter"].map((key) => ({ key, run: followAtCursor }))),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const at = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      return at !== null && follow(view, at);
    },
  }),
];
