// Results go to stdout, and everything else to stderr.

import picocolors from "picocolors";
import { PromptError } from "../errors.js";

export type Colors = ReturnType<typeof picocolors.createColors>;

/** Decided for each stream, since one may be piped while the other is a terminal. */
function hasColors(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return !["0", "false"].includes(FORCE_COLOR);
  return stream.isTTY === true && TERM !== "dumb";
}

export const resultColors: Colors = picocolors.createColors(hasColors(process.stdout));
export const noteColors: Colors = picocolors.createColors(hasColors(process.stderr));

export function print(result: string): void {
  process.stdout.write(`${result}\n`);
}

export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function warn(text: string): void {
  note(`${noteColors.yellow("warning:")} ${text}`);
}

/** Only a fault in promptree itself gets a stack trace. */
export function report(error: unknown): void {
  const text = error instanceof PromptError ? error.message : ((error as Error)?.stack ?? String(error));
  note(`${noteColors.red("error:")} ${text}`);
}

/** As in "1 error" and "2 errors". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
