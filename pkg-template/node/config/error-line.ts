// Finds the line of the user's code from which an error came.

import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { PromptError } from "../../errors.js";
import { SourceError } from "./error.js";

/** The compiler moves imports to the top, which may push other statements down. */
function originalLine(code: string, line: number, column: number): number {
  // Nothing was pushed down to the first line, and the function around the code shifts its columns.
  if (line === 1) return line;
  const map = Buffer.from(code.slice(code.lastIndexOf(",") + 1), "base64").toString();
  return originalPositionFor(new TraceMap(map), { line, column: column - 1 }).line ?? line;
}

/**
 * What was thrown while `file` ran, placed at the innermost call in compiled code.
 * @param compiled The code of each file, which ends in its source map.
 */
export function asSourceError(
  cause: unknown,
  file: string,
  compiled: ReadonlyMap<string, string>,
): SourceError {
  if (cause instanceof SourceError) return cause;
  const reason = cause instanceof PromptError ? cause.message : String(cause);
  const stack = cause instanceof Error ? (cause.stack ?? "") : "";
  for (const [, location, line, column] of stack.matchAll(/^\s+at (.*):(\d+):(\d+)\)?$/gm)) {
    for (const [caller, code] of compiled) {
      if (!location!.endsWith(caller)) continue;
      return new SourceError(reason, caller, originalLine(code, Number(line), Number(column)), { cause });
    }
  }
  return new SourceError(reason, file, undefined, { cause });
}
