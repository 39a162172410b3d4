// Diagnostics in terms of files on disk.

import { existsSync } from "node:fs";
import { visible, visibleLine } from "../controls.js";
import { PromptError } from "../errors.js";
import { EXAMPLES_ENDING } from "../project/names.js";
import type { Diagnostic } from "../tools/types.js";
import { locationOf, nearPath } from "./files.js";

export interface LocatedDiagnostic extends Diagnostic {
  /** From the working folder, if it is inside that, and otherwise absolute. */
  file: string;
}

/** Only on disk can a file be unreadable. */
export interface Finding extends Omit<LocatedDiagnostic, "code"> {
  code: Diagnostic["code"] | "unreadable";
}

export function locate(diagnostics: readonly Diagnostic[], roots: readonly string[]): LocatedDiagnostic[] {
  return diagnostics.map((found) => {
    // Examples reach `check` without their root, so it gives the first.
    const places = roots.slice(found.root).map((root) => locationOf(root, found.path));
    const place = found.path.endsWith(EXAMPLES_ENDING) ? places.find(existsSync) : undefined;
    return { file: nearPath(place ?? places[0]!), ...found };
  });
}

export function isError({ severity }: Pick<Diagnostic, "severity">): boolean {
  return severity === "error";
}

/** A place as editors and CI systems recognize it. */
export function formatPlace({ file, line, column }: { file: string; line: number; column: number }): string {
  return `${visibleLine(file)}:${line}:${column}`;
}

type Styles = Record<"bold" | "red" | "yellow" | "cyan", (text: string) => string>;
const UNSTYLED: Styles = { bold: String, red: String, yellow: String, cyan: String };

export function formatDiagnostic(diagnostic: Finding, styles = UNSTYLED): string {
  const { severity, message, reason = message, code, excerpt, suggestion } = diagnostic;
  const label = (isError(diagnostic) ? styles.red : styles.yellow)(`${severity}:`);
  return [
    `${styles.bold(`${formatPlace(diagnostic)}:`)} ${label} ${visibleLine(reason)} [${code}]`,
    visible(excerpt),
    suggestion && `${styles.cyan("help:")} ${visibleLine(suggestion)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Templates have errors. The message shows them all. */
export class BrokenTreeError extends PromptError {
  constructor(readonly diagnostics: readonly LocatedDiagnostic[]) {
    super(diagnostics.map((diagnostic) => formatDiagnostic(diagnostic)).join("\n\n"));
  }
}
