import type { ComponentChildren } from "preact";
import { counted } from "../wording.js";
import { charactersIn } from "./message-text.js";

interface Props {
  title: string;
  tag?: string;
  /** The text to count. */
  text: string;
  /** Shown in place of the count. */
  note?: string;
  children: ComponentChildren;
}

export function Card({ title, tag, text, note, children }: Props) {
  return (
    <article class="card" data-title={title} aria-label={title}>
      <header>
        <h3>{title}</h3>
        {tag && <span class="tag">{tag}</span>}
        <span class="spacer" />
        <span class="hint">{note ?? counted(charactersIn(text), "character")}</span>
      </header>
      {children}
    </article>
  );
}
