// Making, comparing and sorting diagnostics.

import type { Diagnostic } from "./types.js";

/** The place of a finding that is about a file as a whole. */
export const WHOLE_FILE = { line: 1, column: 1, endLine: 1, endColumn: 1 } as const;

/** Is the same for diagnostics that start at the same place. */
export function placeOf({ root, path, line, column }: Diagnostic): string {
  return `${root}:${path}:${line}:${column}`;
}

export function byPlace(a: Diagnostic, b: Diagnostic): number {
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}
