// What is wrong with a project, in the form that Vite shows in its overlay and in the terminal.
// Vite prints each field as it is, so control characters are escaped here.

import { resolve } from "node:path";
import { visible, visibleLine, visibleMessage } from "../controls.js";
import { formatPlace, type LocatedDiagnostic } from "../node/diagnostics.js";
import { nearPath } from "../node/files.js";

export interface Problem {
  plugin: string;
  message: string;
  /** The overlay needs one, but promptree's own would not help with a template. */
  stack: "";
  id?: string;
  loc?: { file: string; line: number; column: number };
  frame?: string;
}

export const PLUGIN_NAME = "promptree";

export function problemOfFailure(error: unknown): Problem {
  const message = visibleMessage(error instanceof Error ? error.message : String(error));
  return { plugin: PLUGIN_NAME, message, stack: "" };
}

/** Vite shows one error at a time, so the first is in full and the others get a line each. */
export function problemOfDiagnostics([first, ...others]: readonly LocatedDiagnostic[]): Problem | undefined {
  if (!first) return undefined;
  const summaries = others.map((each) => `${formatPlace(each)}: ${visibleLine(each.message)}`);
  const file = visibleLine(resolve(first.file));
  return {
    plugin: PLUGIN_NAME,
    message: [
      visibleLine(first.message),
      visibleLine(first.suggestion),
      ...(others.length > 0 ? ["\nAlso:", ...summaries] : []),
    ].join("\n"),
    stack: "",
    id: file,
    loc: { file, line: first.line, column: first.column },
    // The overlay trims the frame, which would shift an indented first line away from its carets.
    frame: visible(first.excerpt).replace(/^ {2}/gm, ""),
  };
}

export function textOf({ message, loc, frame }: Problem): string {
  const place = loc && formatPlace({ ...loc, file: nearPath(loc.file) });
  return [`[${PLUGIN_NAME}] ${message}`, place, frame].filter(Boolean).join("\n");
}
