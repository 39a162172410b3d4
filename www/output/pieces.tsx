// Rendered text, in which each piece leads to the place that made it.

import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import type { Piece } from "../../pkg-template/tools/types.js";
import { counted } from "../wording.js";
import { leadingTo } from "./leading.js";

/** More than this is drawn only on request, so that a huge prompt does not slow typing. */
const MOST_PIECES = 2000;
const MOST_CHARACTERS = 50_000;
const SPACES: Record<string, string> = { " ": "space", "\t": "tab", "\n": "newline" };

/** The marks are drawn by CSS, so selecting the text copies exactly what was rendered. */
function withWhitespace(text: string): ComponentChildren {
  return text
    .split(/( +|\s|[\u200B-\u200D\u2060])/)
    .map((run, index) => (index % 2 ? <span class={SPACES[run[0]!] ?? "unusual"}>{run}</span> : run));
}

function beginningOf(pieces: readonly Piece[]): Piece[] {
  let room = MOST_CHARACTERS;
  return pieces.slice(0, MOST_PIECES).flatMap((piece) => {
    if (room <= 0) return [];
    const text = piece.text.slice(0, room);
    room -= text.length;
    return { ...piece, text };
  });
}

function lengthOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { text }) => sum + text.length, 0);
}

/** The text is one stop for Tab. The arrow keys go through its pieces. */
function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
  const pieces = [...event.currentTarget.querySelectorAll<HTMLElement>("[tabindex]")];
  const at = pieces.indexOf(event.target as HTMLElement);
  if (event.key === "ArrowRight") pieces[at + 1]?.focus();
  else if (event.key === "ArrowLeft") pieces[at - 1]?.focus();
  else if (event.key === "Enter") pieces[at]?.click();
  else return;
  event.preventDefault();
}

function PieceOfText({ piece: { text, kind, source }, whitespace }: { piece: Piece; whitespace: boolean }) {
  return (
    <span
      class={`piece ${kind}`}
      {...(source ? leadingTo(source, kind === "template") : { title: "Not from a template" })}
    >
      {whitespace ? withWhitespace(text) : text}
    </span>
  );
}

export function Pieces({ pieces, whitespace }: { pieces: readonly Piece[]; whitespace: boolean }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? pieces : beginningOf(pieces);
  const hidden = lengthOf(pieces) - lengthOf(shown);
  return (
    <>
      <pre class="text" tabIndex={0} onKeyDown={onKeyDown}>
        {shown.map((piece) => (
          <PieceOfText piece={piece} whitespace={whitespace} />
        ))}
      </pre>
      {hidden > 0 && (
        <button class="more" onClick={() => setShowsAll(true)}>
          Show {counted(hidden, "more character")}
        </button>
      )}
    </>
  );
}

/** Text that no template is known to have made. */
export function PlainText({ text, whitespace = false }: { text: string; whitespace?: boolean }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? text : text.slice(0, MOST_CHARACTERS);
  return (
    <>
      <pre class="text">{whitespace ? withWhitespace(shown) : shown}</pre>
      {shown !== text && (
        <button class="more" onClick={() => setShowsAll(true)}>
          Show {counted(text.length - shown.length, "more character")}
        </button>
      )}
    </>
  );
}
