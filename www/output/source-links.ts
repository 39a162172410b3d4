// Links from the output to the places in templates that made it.

import type { TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import type { Span } from "../../pkg-template/tools/types.js";
import { keyOf } from "../files.js";
import { jumpTo } from "../state/selection.js";
import type { Place } from "../state/store.js";

/** Older versions of Chromium and Safari have only `caretRangeFromPoint`. */
function caretAt({ clientX, clientY }: MouseEvent): [node: Node, offset: number] | undefined {
  if (document.caretPositionFromPoint !== undefined) {
    const caret = document.caretPositionFromPoint(clientX, clientY);
    return caret ? [caret.offsetNode, caret.offset] : undefined;
  }
  const range = document.caretRangeFromPoint(clientX, clientY);
  return range ? [range.startContainer, range.startOffset] : undefined;
}

/** The selection cannot tell where a click fell, since it may still be in the editor when a quick click ends. */
function textBeforePointer(element: Element, click: MouseEvent): string {
  const caret = caretAt(click);
  if (!caret || !element.contains(caret[0])) return "";
  const range = new Range();
  range.setStart(element, 0);
  range.setEnd(...caret);
  return range.toString();
}

function hasSelectedText(element: Element): boolean {
  const selection = getSelection()!;
  return !selection.isCollapsed && selection.containsNode(element, true);
}

function placeAfter({ line, column }: Place, text: string): Place {
  const lines = text.split("\n");
  return { line: line + lines.length - 1, column: (lines.length > 1 ? 1 : column) + lines.at(-1)!.length };
}

/**
 * The attributes of an element that opens its source. It selects nothing there, since the next key would
 * replace that.
 * @param isLiteral Whether its text is the source's own, so that each character has a place.
 */
export function linkTo(source: Span, isLiteral = false) {
  return {
    title: `${source.path}:${source.line}`,
    tabIndex: -1,
    onClick(click: TargetedMouseEvent<HTMLElement>): void {
      const { detail, currentTarget, target } = click;
      const isByPointer = detail > 0;
      // A drag that selects text ends in a click too.
      if (isByPointer && hasSelectedText(currentTarget)) return;
      if ((target as Element).matches("button")) return;
      const before = isLiteral && isByPointer ? textBeforePointer(currentTarget, click) : "";
      jumpTo(keyOf(source), placeAfter(source, before));
    },
  };
}

/** The link of a history entry or of media. Unlike a piece of text, it can be reached with Tab. */
export function linkToTag(source: Span) {
  return {
    ...linkTo(source),
    tabIndex: 0,
    onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
      if (event.key !== "Enter" || event.target !== event.currentTarget) return;
      event.preventDefault();
      event.currentTarget.click();
    },
  };
}
