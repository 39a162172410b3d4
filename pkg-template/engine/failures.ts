// From what a call into the wasm throws to the error classes.

import * as errors from "../errors.js";
import type { Exports } from "./instance.js";
import { isObject } from "./objects.js";

/** What src/bridge/report.rs makes of an error. Its other fields belong on the error. */
interface Report {
  class: keyof typeof errors;
  message: string;
  cause?: number;
  overrideRoot?: number;
}

const overrideRoots = new WeakMap<object, number>();

/** The root of the override that an error is in, if it is in one. */
export function overrideRootOf(error: object): number | undefined {
  return overrideRoots.get(error);
}

export function isReport(thrown: unknown): thrown is Report {
  return isObject(thrown) && Object.hasOwn(thrown, "class");
}

export function errorFrom(
  { class: name, message, cause, overrideRoot, ...fields }: Report,
  rows: unknown[],
): errors.PromptError {
  const error = new errors[name](message, cause === undefined ? undefined : { cause: rows[cause] });
  if (overrideRoot !== undefined) overrideRoots.set(error, overrideRoot);
  return Object.assign(error, fields);
}

/** The bytes of wasm stack that `explainTrap` needs. */
const ROOM_TO_EXPLAIN = 32 << 10;

/** Asks a trapped instance where it had got to, which it cannot always say. */
export function errorFromTrap(wasm: Exports, trap: unknown): errors.PromptError {
  // Engines word these differently, but only running out of memory, or a panic, ends in
  // `unreachable`. No regular expression here: V8 ends the process if it has to compile one with
  // little stack left.
  const text = `${String(trap).toLowerCase()}\n`;
  const outOfMemory = ["unreachable", "string length", "string size", "memory\n"];
  const stackOverflowed = !outOfMemory.some((words) => text.includes(words));
  // The stack grows down to zero. Its deepest frames can go, as the outer ones hold the answer.
  wasm.stackPointer.value = Math.max(wasm.stackPointer.value as number, ROOM_TO_EXPLAIN);
  try {
    return errorFrom(wasm.explainTrap(stackOverflowed), []);
  } catch {
    const limit = stackOverflowed ? "nesting" : "memory";
    return Object.assign(
      new errors.PromptLimitError(`The \`${limit}\` limit was exceeded`, { cause: trap }),
      { limit },
    );
  }
}
