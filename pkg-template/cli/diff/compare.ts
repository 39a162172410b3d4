// How the prompts differ between two versions.

import { isDeepStrictEqual } from "node:util";
import { hunksBetween } from "../../changes/hunks.js";
import { transcriptLines } from "../../changes/transcript.js";
import { PromptError } from "../../errors.js";
import { check, inspect, sampleInputs, traceMessages } from "../../tools/index.js";
import type { OutlineFile } from "../../tools/types.js";
import { isNew, type Change } from "./change.js";
import { Coverage, keyOf } from "./coverage.js";
import { fingerprint, type Fingerprint } from "./fingerprint.js";
import { unreachedLines } from "./unreached.js";
import type { Version } from "./versions.js";

/** A render and its inputs, or an error. Nothing, if that version has no such prompt or example. */
type Outcome =
  | { lines: string[]; inputs: object; error?: never }
  | { lines?: never; inputs?: never; error: string }
  | undefined;

/** One prompt, rendered by both versions. */
interface Trial {
  label?: string;
  before: Outcome;
  after: Outcome;
}

type Sides<T> = readonly [old: T, now: T];

function render({ prompts, cwd, withOrigins }: Version, name: string, inputs: object): Outcome {
  if (!prompts.has(name)) return undefined;
  process.chdir(cwd);
  try {
    return { lines: transcriptLines(prompts.renderMessages(name, inputs)).map(withOrigins), inputs };
  } catch (error) {
    if (error instanceof PromptError) return { error: withOrigins(error.message) };
    throw error;
  }
}

function changeIn({ before, after }: Trial): Omit<Change, "name"> | undefined {
  if (after?.error !== undefined) {
    const again = before?.error === after.error ? "still fails" : "fails differently";
    return { status: before?.error === undefined ? "now fails" : again, error: after.error, hunks: [] };
  }
  const hunks = hunksBetween(before?.lines ?? [], after?.lines ?? []);
  if (!after) return before && { status: "removed", hunks };
  if (!before) return { status: "added", hunks };
  if (before.error !== undefined) return { status: "no longer fails", error: before.error, hunks };
  return hunks.length > 0 ? { status: "changed", hunks } : undefined;
}

function examplesOf({ examples }: Version, name: string): Map<string, object> {
  return new Map(Object.hasOwn(examples, name) ? Object.entries(examples[name]!) : []);
}

function trialsOf(name: string, [old, now]: Sides<Version>): Trial[] {
  const [oldExamples, newExamples] = [examplesOf(old, name), examplesOf(now, name)];
  if (oldExamples.size + newExamples.size === 0) {
    // A prompt may render with no inputs. That it fails without them is no fault.
    const [before, after] = [render(old, name, {}), render(now, name, {})];
    return before?.error === undefined && after?.error === undefined ? [{ before, after }] : [];
  }
  return [...new Map([...newExamples, ...oldExamples])].map(([label, eitherInputs]) => {
    // A version that lacks the example tries the other's, and is not to blame if that fails.
    const outcome = (version: Version, own: object | undefined): Outcome => {
      const result = render(version, name, own ?? eitherInputs);
      return own || result?.lines ? result : undefined;
    };
    return {
      label,
      before: outcome(old, oldExamples.get(label)),
      after: outcome(now, newExamples.get(label)),
    };
  });
}

/** The errors that a prompt's files have whatever the inputs, such as a syntax error. */
function errorsIn({ prompts }: Version, print: Fingerprint | undefined): string | undefined {
  if (!print) return undefined;
  const keys = new Set(print.files.map(keyOf));
  const errors = check(prompts, { paths: print.files.map(({ path }) => path) })
    .filter((found) => found.severity === "error" && keys.has(keyOf(found)))
    .map(({ path, line, column, message }) => `${path}:${line}:${column}: ${message}`);
  return errors.length > 0 ? errors.join("\n") : undefined;
}

function changeInErrors(
  [old, now]: Sides<Version>,
  prints: Sides<Fingerprint | undefined>,
): Omit<Change, "name"> | undefined {
  const [before, after] = [errorsIn(old, prints[0]), errorsIn(now, prints[1])];
  if (!prints[1] || before === after) return undefined;
  if (after === undefined) return { status: "no longer fails", error: before!, hunks: [] };
  return { status: before === undefined ? "now fails" : "fails differently", error: after, hunks: [] };
}

/** A function's source does not show the values that it closes over, but a render may. */
function samplesDiffer(name: string, [old, now]: Sides<Version>): boolean {
  const inputs = sampleInputs(inspect(now.prompts, name).inputs);
  return !isDeepStrictEqual(render(old, name, inputs), render(now, name, inputs));
}

/** What the trials leave unsaid. Renders that agree prove little, since other inputs may take other branches. */
function untriedChange(
  name: string,
  versions: Sides<Version>,
  prints: Sides<Fingerprint | undefined>,
  tried: Change[],
): Omit<Change, "name"> | undefined {
  const [before, after] = prints;
  const isEdited = before?.digest !== after?.digest;
  const showsFailure = tried.some((change) => isNew(change) && change.error !== undefined);
  const errors = isEdited && !showsFailure ? changeInErrors(versions, prints) : undefined;
  if (errors || tried.some(isNew)) return errors;
  if (!before || !after) return isEdited ? { status: before ? "removed" : "added", hunks: [] } : undefined;
  const mayDiffer = (isEdited && (before.mayVary || after.mayVary)) || samplesDiffer(name, versions);
  return mayDiffer ? { status: "changed, with no example to show how", hunks: [] } : undefined;
}

function namesIn(versions: Sides<Version>): string[] {
  const exemplified = new Set(
    versions.flatMap((version) =>
      Object.keys(version.examples).filter((name) => examplesOf(version, name).size > 0),
    ),
  );
  const isCovered = (name: string): boolean => exemplified.has(name.replace(/\/instructions$/, ""));
  const others = versions.flatMap(({ prompts }) => prompts.list()).filter((name) => !isCovered(name));
  return [...new Set([...exemplified, ...others])].sort();
}

/** Notes what a trial's printed hunks show of each side's sources. */
function cover(
  name: string,
  trial: Trial,
  sides: Sides<Coverage>,
  prints: Sides<Fingerprint | undefined>,
): void {
  const traces = [trial.before, trial.after].map((outcome, side) => {
    const { prompts, cwd } = sides[side]!.version;
    process.chdir(cwd);
    return outcome?.inputs && traceMessages(prompts, name, outcome.inputs);
  });
  traces.forEach(
    (trace, side) => trace && sides[side]!.add(prints[side]?.files ?? [], trace, traces[1 - side]),
  );
}

/** The changes of each prompt, and then those of each file that the renders do not show. */
export function compare(old: Version, now: Version): { prompts: Change[]; files: Change[] } {
  const versions = [old, now] as const;
  const sides = [new Coverage(old), new Coverage(now)] as const;
  // By file, whether a prompt that uses it has changed and may hold more than its renders show.
  const uncertain = new Map(sides.map((side) => [side, new Map<string, boolean>()]));

  const prompts = namesIn(versions).flatMap((name) => {
    const prints = [fingerprint(old, name), fingerprint(now, name)] as const;
    const changes = trialsOf(name, versions).flatMap((trial): Change[] => {
      const change = changeIn(trial);
      if (change?.hunks.length) cover(name, trial, sides, prints);
      return change ? [{ name, ...(trial.label !== undefined && { label: trial.label }), ...change }] : [];
    });
    const untried = untriedChange(name, versions, prints, changes);
    if (untried) changes.push({ name, ...untried });

    const isUncertain = changes.some(isNew) && prints.some((print) => print?.mayVary);
    sides.forEach((side, index) => {
      const files = uncertain.get(side)!;
      for (const key of prints[index]?.files.map(keyOf) ?? []) files.set(key, files.get(key) || isUncertain);
    });
    return changes;
  });

  process.chdir(now.cwd);
  // Code may still use a file that no prompt does, such as a shared package's partial.
  const matters = (side: Coverage, file: OutlineFile): boolean =>
    uncertain.get(side)!.get(keyOf(file)) ?? !file.overridden;
  return { prompts, files: unreachedLines(...sides, matters) };
}
