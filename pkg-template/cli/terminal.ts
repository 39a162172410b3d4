// All that the commands write. Results go to stdout, and everything else to stderr.
// Control characters are escaped here, so a command can pass on any text.

import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";
import { visible, visibleLine, visibleMessage } from "../controls.js";
import { PromptError, PromptTemplateError } from "../errors.js";
import { toJson } from "../project/json-values.js";
import { causeLines } from "../tools/issues.js";

type Colors = ReturnType<typeof picocolors.createColors>;

const ESCAPE = "\x1b";

/** Stands for the escape character of our own colours until they are written. No file can guess it. */
const OWN_ESCAPE = `<escape ${Math.random()}>`;

function forTerminal(text: string): string {
  return visible(text).replaceAll(OWN_ESCAPE, ESCAPE);
}

/** Decided for each stream, since one may be piped while the other is a terminal. */
function hasColors(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return !["0", "false"].includes(FORCE_COLOR);
  return stream.isTTY === true && TERM !== "dumb";
}

function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { isColorSupported, ...styles } = picocolors.createColors(hasColors(stream));
  const marking = Object.entries(styles).map(([name, style]) => [
    name,
    (text: unknown) => style(forTerminal(String(text))).replaceAll(ESCAPE, OWN_ESCAPE),
  ]);
  return { isColorSupported, ...Object.fromEntries(marking) };
}

export const resultColors: Colors = colorsFor(process.stdout);
export const noteColors: Colors = colorsFor(process.stderr);

/** How many characters the text shows as. */
export function widthOf(text: string): number {
  return [...stripVTControlCharacters(forTerminal(text))].length;
}

export function print(result: string): void {
  process.stdout.write(`${forTerminal(result)}\n`);
}

/** A program or a file gets the prompt's exact bytes. Only a terminal would act on its control characters. */
export function printPrompt(prompt: string): void {
  if (process.stdout.isTTY) print(prompt);
  else process.stdout.write(`${prompt}\n`);
}

export function printJson(value: unknown): void {
  print(toJson(value, 2));
}

export function note(text: string): void {
  process.stderr.write(`${forTerminal(text)}\n`);
}

let warnings = 0;

export function hasWarned(): boolean {
  return warnings > 0;
}

export function warn(text: string): void {
  warnings++;
  note(`${noteColors.yellow("warning:")} ${visibleMessage(text)}`);
}

/** Only a fault in promptree itself gets a stack trace. */
export function report(error: unknown): void {
  const text = error instanceof PromptError ? error.message : ((error as Error)?.stack ?? String(error));
  note(`${noteColors.red("error:")} ${visibleMessage(text)}`);
  const issues = error instanceof PromptTemplateError ? causeLines(error) : [];
  for (const issue of issues) note(`${noteColors.red("cause:")} ${visibleLine(issue)}`);
}

/** As in "1 error" and "2 errors". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
