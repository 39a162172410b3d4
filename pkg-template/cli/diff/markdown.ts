// Changes as a comment for a pull request. Whatever the prompts hold stays text.

import { visibleLine, visibleMessage } from "../../controls.js";
import { SIGNS, subjectOf, type Change } from "./change.js";

/** A run of backticks that is longer than any in the text. */
function backticksAround(text: string, least: number): string {
  return "`".repeat(
    (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least),
  );
}

export function inlineCode(text: string): string {
  const fence = backticksAround(text, 1);
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + (visibleLine(text) || " ") + padding + fence;
}

function codeBlock(language: string, text: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function asMarkdown(change: Change): string {
  const { label, status, error, hunks } = change;
  const lines = hunks.flatMap(({ place, lines }) => [
    `@@ ${place} @@`,
    ...lines.map(({ kind, text }) => SIGNS[kind] + text),
  ]);
  return [
    `### ${inlineCode(subjectOf(change))}${label === undefined ? "" : ` with ${inlineCode(label)}`}: ${status}`,
    error && codeBlock("text", visibleMessage(error)),
    lines.length > 0 && codeBlock("diff", lines.join("\n")),
  ]
    .filter(Boolean)
    .join("\n\n");
}
