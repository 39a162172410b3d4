// From the output to the place in a template that made it.

import type { TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import type { Span } from "../../pkg-template/tools/types.js";
import { keyOf } from "../files.js";
import { jumpTo } from "../state/selection.js";
import type { Place } from "../state/store.js";

/** A click leaves the caret where it fell, also in text that cannot be edited. */
function textBeforeCaret(element: Element): string {
  const { focusNode, focusOffset } = getSelection()!;
  if (!focusNode || !element.contains(focusNode)) return "";
  const range = new Range();
  range.setStart(element, 0);
  range.setEnd(focusNode, focusOffset);
  return range.toString();
}

function placeAfter({ line, column }: Place, text: string): Place {
  const lines = text.split("\n");
  return { line: line + lines.length - 1, column: (lines.length > 1 ? 1 : column) + lines.at(-1)!.length };
}

/**
 * The attributes of an element that opens its source. Nothing is selected there, so that no key replaces it.
 * @param isLiteral Whether its text is the source's own, so that each character has a place.
 */
export function leadingTo(source: Span, isLiteral = false) {
  return {
    title: `${source.path}:${source.line}`,
    tabIndex: -1,
    onClick({ detail, currentTarget, target }: TargetedMouseEvent<HTMLElement>): void {
      const isByPointer = detail > 0;
      // A drag that selects text ends in a click too.
      if (isByPointer && !getSelection()!.isCollapsed) return;
      if ((target as Element).matches("button")) return;
      jumpTo(
        keyOf(source),
        placeAfter(source, isLiteral && isByPointer ? textBeforeCaret(currentTarget) : ""),
      );
    },
  };
}

/** The same for what a `history` or `media` tag made, which is a stop for Tab. */
export function leadingToTag(source: Span) {
  return {
    ...leadingTo(source),
    tabIndex: 0,
    onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
      if (event.key !== "Enter" || event.target !== event.currentTarget) return;
      event.preventDefault();
      event.currentTarget.click();
    },
  };
}
