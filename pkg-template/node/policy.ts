// What counts as an error, for `bundle`, Vite and `loadPrompts` alike.

import { visibleLine } from "../controls.js";
import type { Diagnostic } from "../tools/types.js";
import { formatPlace, isError, locate, type LocatedDiagnostic } from "./diagnostics.js";

export interface Verdict {
  errors: LocatedDiagnostic[];
  warnings: string[];
}

/**
 * Errors with which a template may still render. The app may open the same tree with filters of its own, or `render`
 * its `system`, and a condition that goes against a declaration is merely never met.
 */
const MAY_RENDER: readonly Diagnostic["code"][] = [
  "unknown-name",
  "system-name",
  "unknown-field",
  "unknown-value",
  "not-a-list",
];

/** Sorts the findings of `check`. Its own warnings are left to that command. */
export function judge(diagnostics: readonly Diagnostic[], roots: readonly string[]): Verdict {
  const found = locate(diagnostics.filter(isError), roots);
  const isCertain = ({ code }: Diagnostic): boolean => !MAY_RENDER.includes(code);
  return {
    errors: found.filter(isCertain),
    warnings: found
      .filter((each) => !isCertain(each))
      .map((each) => `${formatPlace(each)}: ${visibleLine(each.message)}`),
  };
}
