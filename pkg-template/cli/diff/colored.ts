// Changes for a terminal.

import type { ChangedLine } from "../../changes/hunks.js";
import { visibleLine, visibleMessage } from "../../controls.js";
import { resultColors as colors } from "../terminal.js";
import { SIGNS, subjectOf, type Change } from "./change.js";

function coloredLine({ kind, words }: ChangedLine): string {
  const color = { added: colors.green, removed: colors.red, same: String }[kind];
  return color(
    SIGNS[kind] + words.map(({ text, changed }) => (changed ? colors.inverse(text) : text)).join(""),
  );
}

export function asColored(change: Change): string {
  const { label, status, error, hunks } = change;
  const title = `${subjectOf(change)}${label === undefined ? "" : ` with ${JSON.stringify(label)}`}: ${status}`;
  return [
    colors.bold(visibleLine(title)),
    ...(error ? [colors.yellow(visibleMessage(error))] : []),
    ...hunks.flatMap(({ place, lines }) => [colors.cyan(`@@ ${place} @@`), ...lines.map(coloredLine)]),
  ].join("\n");
}
