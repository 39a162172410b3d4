// How each example's render differs between two versions.

import { isDeepStrictEqual } from "node:util";
import { structuredPatch } from "diff";
import { PromptError } from "../../errors.js";
import { inspect, sampleInputs } from "../../tools/index.js";
import type { Prompts } from "../../types.js";
import { fingerprint, readsInputs } from "./fingerprint.js";
import { transcript } from "./transcript.js";
import type { Version } from "./versions.js";

export interface Change {
  name: string;
  /** None for a prompt that has no examples. */
  label?: string;
  status:
    | "changed"
    | "added"
    | "removed"
    | "now fails"
    | "no longer fails"
    | "fails differently"
    | "still fails"
    | "changed, with no example to show how";
  error?: string;
  /** The lines of a unified diff, each starting with `@`, `+`, `-` or a space. */
  lines: string[];
}

/** An example that fails as it did before is worth showing, but nothing about it is new. */
export function isNew({ status }: Change): boolean {
  return status !== "still fails";
}

/** Nothing, if that version has no such prompt or example. */
type Outcome = { lines: string[]; error?: never } | { lines?: never; error: string } | undefined;

/** Finding the shortest diff takes quadratic time, so beyond this many edits the texts are shown whole. */
const MOST_EDITS = 2000;

function unified(before: string[], after: string[]): string[] {
  const text = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");
  const patch = structuredPatch("", "", text(before), text(after), "", "", {
    context: 3,
    maxEditLength: MOST_EDITS,
  });
  if (!patch) return [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)];
  return patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
}

function unlessItFails<T>(work: () => T, fallback: (error: PromptError) => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof PromptError) return fallback(error);
    throw error;
  }
}

function render(prompts: Prompts, name: string, inputs: object): Outcome {
  if (!prompts.has(name)) return undefined;
  return unlessItFails<Outcome>(
    () => ({ lines: transcript(prompts.renderMessages(name, inputs)) }),
    ({ message }) => ({ error: message }),
  );
}

function changeBetween(before: Outcome, after: Outcome): Omit<Change, "name"> | undefined {
  if (after?.error !== undefined) {
    const again = before?.error === after.error ? "still fails" : "fails differently";
    return { status: before?.error === undefined ? "now fails" : again, error: after.error, lines: [] };
  }
  const lines = unified(before?.lines ?? [], after?.lines ?? []);
  if (!after) return before && { status: "removed", lines };
  if (!before) return { status: "added", lines };
  if (before.error !== undefined) return { status: "no longer fails", error: before.error, lines };
  return lines.length > 0 ? { status: "changed", lines } : undefined;
}

function examplesOf({ examples }: Version, name: string): Map<string, object> {
  return new Map(Object.hasOwn(examples, name) ? Object.entries(examples[name]!) : []);
}

function compareExamples(name: string, old: Version, now: Version): Change[] {
  const [oldExamples, newExamples] = [examplesOf(old, name), examplesOf(now, name)];
  return [...new Map([...newExamples, ...oldExamples])].flatMap(([label, eitherInputs]) => {
    // A version that lacks the example tries the other's, and is not to blame if that fails.
    const outcome = ({ prompts }: Version, own: object | undefined): Outcome => {
      const result = render(prompts, name, own ?? eitherInputs);
      return own || result?.lines ? result : undefined;
    };
    const change = changeBetween(outcome(old, oldExamples.get(label)), outcome(now, newExamples.get(label)));
    return change ? [{ name, label, ...change }] : [];
  });
}

/** A prompt may render with no inputs. That it fails without them is no fault. */
function compareWithoutExamples(name: string, old: Version, now: Version): Change[] {
  const [before, after] = [render(old.prompts, name, {}), render(now.prompts, name, {})];
  if (before?.error === undefined && after?.error === undefined) {
    const change = changeBetween(before, after);
    return change ? [{ name, ...change }] : [];
  }
  return before && after ? [] : [{ name, status: before ? "removed" : "added", lines: [] }];
}

/** Renders that agree prove little, since other inputs may take other branches. */
function hasUnseenChange(name: string, old: Prompts, now: Prompts): boolean {
  if (!old.has(name) || !now.has(name)) return false;
  const differ = (view: (prompts: Prompts) => unknown): boolean => {
    const [before, after] = [old, now].map((prompts) => unlessItFails(() => view(prompts), String));
    return !isDeepStrictEqual(before, after);
  };
  const fixedText = (prompts: Prompts): string[] | undefined =>
    readsInputs(prompts, name) ? undefined : render(prompts, name, {})?.lines;
  if (
    unlessItFails(
      () => fixedText(old),
      () => undefined,
    ) &&
    !differ(fixedText)
  )
    return false;
  // A function's source does not show the values that it closes over, but a render may.
  const sample = (prompts: Prompts): Outcome =>
    render(prompts, name, sampleInputs(inspect(now, name).inputs));
  return differ((prompts) => fingerprint(prompts, name)) || differ(sample);
}

export function compare(old: Version, now: Version): Change[] {
  const exemplified = new Set(
    [old, now].flatMap((version) =>
      Object.keys(version.examples).filter((name) => examplesOf(version, name).size > 0),
    ),
  );
  const isCovered = (name: string): boolean => exemplified.has(name.replace(/\/instructions$/, ""));
  const others = [old, now].flatMap(({ prompts }) => prompts.list()).filter((name) => !isCovered(name));
  return [...new Set([...exemplified, ...others])].sort().flatMap((name): Change[] => {
    const seen = (exemplified.has(name) ? compareExamples : compareWithoutExamples)(name, old, now);
    if (seen.some(isNew) || !hasUnseenChange(name, old.prompts, now.prompts)) return seen;
    return [...seen, { name, status: "changed, with no example to show how", lines: [] }];
  });
}
