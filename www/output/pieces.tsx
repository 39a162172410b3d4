// Rendered text, in which each piece leads to the place that made it.

import type { ComponentChildren, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import type { Droppable, Piece } from "../../pkg-template/tools/types.js";
import { counted } from "../wording.js";
import { isDropped } from "./dropped.js";
import { linkTo } from "./source-links.js";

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
    return text === piece.text ? piece : { ...piece, text };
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

function ShowMore({ hidden, onClick }: { hidden: number; onClick(): void }) {
  if (hidden === 0) return null;
  return (
    <button class="show-more" onClick={onClick}>
      Show {counted(hidden, "more character")}
    </button>
  );
}

interface PieceProps {
  piece: Piece;
  whitespace: boolean;
  /** Set on the last piece of a dropped block: the tokens of that block. */
  tokens: number | undefined;
}

function PieceOfText({ piece, whitespace, tokens }: PieceProps) {
  const { text, kind, source } = piece;
  return (
    <span
      class={isDropped(piece) ? `piece ${kind} dropped` : `piece ${kind}`}
      role={isDropped(piece) ? "deletion" : undefined}
      data-tokens={tokens === undefined ? undefined : counted(tokens, "token")}
      {...(source ? linkTo(source, kind === "template") : { title: "Not from a template" })}
    >
      {whitespace ? withWhitespace(text) : text}
    </span>
  );
}

interface Props {
  pieces: readonly Piece[];
  whitespace: boolean;
  droppedTokens?: ReadonlyMap<Droppable, number>;
}

export function Pieces({ pieces, whitespace, droppedTokens }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? pieces : beginningOf(pieces);
  const hidden = lengthOf(pieces) - lengthOf(shown);
  return (
    <>
      <pre class="text" tabIndex={0} onKeyDown={onKeyDown}>
        {shown.map((piece) => (
          <PieceOfText piece={piece} whitespace={whitespace} tokens={droppedTokens?.get(piece)} />
        ))}
      </pre>
      <ShowMore hidden={hidden} onClick={() => setShowsAll(true)} />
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
      <ShowMore hidden={text.length - shown.length} onClick={() => setShowsAll(true)} />
    </>
  );
}
