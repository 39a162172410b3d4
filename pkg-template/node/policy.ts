// What counts as an error, for `bundle`, Vite and `loadPrompts` alike.

import { visibleLine } from "../controls.js";
import type { Diagnostic } from "../tools/types.js";
import { isError, locate, type LocatedDiagnostic } from "./diagnostics.js";

export interface Verdict {
  errors: LocatedDiagnostic[];
  warnings: string[];
}

/** Sorts the findings of `check`. Its own warnings are left to that command. */
export function judge(diagnostics: readonly Diagnostic[], roots: readonly string[]): Verdict {
  const found = locate(diagnostics.filter(isError), roots);
  // These are no certain failures: the app may open the same tree with filters of its own, or `render` its `system`.
  const isCertain = ({ code }: Diagnostic): boolean => code !== "unknown-name" && code !== "system-name";
  return {
    errors: found.filter(isCertain),
    warnings: found
      .filter((each) => !isCertain(each))
      .map(({ file, line, column, message }) => visibleLine(`${file}:${line}:${column}: ${message}`)),
  };
}
