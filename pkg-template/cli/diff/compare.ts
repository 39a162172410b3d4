// How the prompts differ between two versions.

import { isDeepStrictEqual } from "node:util";
import { Coverage, keyOf } from "../../changes/coverage.js";
import { hunksBetween } from "../../changes/hunks.js";
import { transcriptLines } from "../../changes/transcript.js";
import { PromptError } from "../../errors.js";
import { choicesFor, inspectChoice } from "../../tools/choices.js";
import { check, sampleInputs, traceMessages } from "../../tools/index.js";
import { exampleInputs } from "../../tools/json-inputs.js";
import type { OutlineFile } from "../../tools/types.js";
import { isNew, type Change } from "./change.js";
import { fingerprint, type Fingerprint } from "./fingerprint.js";
import { openedFiles } from "./opened.js";
import { logReads } from "./read-log.js";
import type { Versions } from "./sides.js";
import { unreachedLines } from "./unreached.js";
import type { Version } from "./version.js";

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

/** A prompt under one choice of variants. */
interface Subject {
  name: string;
  variants: string[];
}

type Sides<T> = readonly [old: T, now: T];

function render(
  { prompts, cwd, opened, withOrigins }: Version,
  { name, variants }: Subject,
  example: object,
): Outcome {
  if (!prompts.has(name)) return undefined;
  process.chdir(cwd);
  const inputs = exampleInputs(prompts, name, example, variants);
  const stopLogging = logReads(opened);
  try {
    return {
      lines: transcriptLines(prompts.renderMessages(name, inputs, { variants })).map(withOrigins),
      inputs,
    };
  } catch (error) {
    if (error instanceof PromptError) return { error: withOrigins(error.message) };
    throw error;
  } finally {
    stopLogging();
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

function trialsOf(subject: Subject, [old, now]: Sides<Version>): Trial[] {
  const [oldExamples, newExamples] = [examplesOf(old, subject.name), examplesOf(now, subject.name)];
  if (oldExamples.size + newExamples.size === 0) {
    // A prompt may render with no inputs. That it fails without them is no fault.
    const [before, after] = [render(old, subject, {}), render(now, subject, {})];
    return before?.error === undefined && after?.error === undefined ? [{ before, after }] : [];
  }
  return [...new Map([...newExamples, ...oldExamples])].map(([label, eitherInputs]) => {
    // A version that lacks the example tries the other's, and is not to blame if that fails.
    const outcome = (version: Version, own: object | undefined): Outcome => {
      const result = render(version, subject, own ?? eitherInputs);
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
function samplesDiffer(subject: Subject, [old, now]: Sides<Version>): boolean {
  const inputs = sampleInputs(
    inspectChoice(now.prompts, subject.name, { variants: subject.variants }).inputs,
  );
  return !isDeepStrictEqual(render(old, subject, inputs), render(now, subject, inputs));
}

/** What the trials leave unsaid. Renders that agree prove little, since other inputs may take other branches. */
function untriedChange(
  subject: Subject,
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
  const mayDiffer = (isEdited && (before.mayVary || after.mayVary)) || samplesDiffer(subject, versions);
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
  { name, variants }: Subject,
  trial: Trial,
  sides: Sides<Coverage<Version>>,
  prints: Sides<Fingerprint | undefined>,
): void {
  const traces = [trial.before, trial.after].map((outcome, side) => {
    const { prompts, cwd } = sides[side]!.version;
    process.chdir(cwd);
    return outcome?.inputs && traceMessages(prompts, name, outcome.inputs, { variants });
  });
  traces.forEach(
    (trace, side) => trace && sides[side]!.add(prints[side]?.files ?? [], trace, traces[1 - side]),
  );
}

/** The plain prompt, and then each choice of variants that makes a difference to it on either side. */
function subjectsOf(name: string, versions: Sides<Version>): Subject[] {
  const choices = versions.flatMap(({ prompts }) => choicesFor(prompts, name));
  const distinct = new Map(choices.map((variants) => [variants.join("/"), variants]));
  return Array.from(distinct.values(), (variants) => ({ name, variants }));
}

/** What tells two changes of one prompt apart. An edit to a shared file makes the same one under every variant. */
function substanceOf({ label, status, error, hunks }: Change): string {
  const edits = hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind !== "same");
  return JSON.stringify([label, status, error, edits.map(({ kind, text }) => [kind, text])]);
}

function withoutRepeats(changes: Change[]): Change[] {
  const plain = new Set(changes.filter(({ variants }) => variants?.length === 0).map(substanceOf));
  const isRepeat = (change: Change): boolean =>
    change.variants?.length !== 0 && plain.has(substanceOf(change));
  return changes.filter((change) => !isRepeat(change));
}

/** The changes of each prompt, and then those of each file that the renders do not show. */
export function compare({ old, now, changed }: Versions): { prompts: Change[]; files: Change[] } {
  const versions = [old, now] as const;
  const sides = [new Coverage(old), new Coverage(now)] as const;
  // By file, whether a prompt that uses it has changed and may hold more than its renders show.
  const uncertain = new Map(sides.map((side) => [side, new Map<string, boolean>()]));

  const changesOf = (subject: Subject): Change[] => {
    const { name, variants } = subject;
    const prints = [fingerprint(old, name, variants), fingerprint(now, name, variants)] as const;
    const changes = trialsOf(subject, versions).flatMap((trial): Change[] => {
      const change = changeIn(trial);
      if (change?.hunks.length) cover(subject, trial, sides, prints);
      return change
        ? [{ ...subject, ...(trial.label !== undefined && { label: trial.label }), ...change }]
        : [];
    });
    const untried = untriedChange(subject, versions, prints, changes);
    if (untried) changes.push({ ...subject, ...untried });

    const isUncertain = changes.some(isNew) && prints.some((print) => print?.mayVary);
    sides.forEach((side, index) => {
      const files = uncertain.get(side)!;
      for (const key of prints[index]?.files.map(keyOf) ?? []) files.set(key, files.get(key) || isUncertain);
    });
    return changes;
  };
  const prompts = namesIn(versions).flatMap((name) =>
    withoutRepeats(subjectsOf(name, versions).flatMap(changesOf)),
  );

  process.chdir(now.cwd);
  // Code may still use a file that no prompt does, such as a shared package's partial.
  const matters = (side: Coverage<Version>, file: OutlineFile): boolean =>
    uncertain.get(side)!.get(keyOf(file)) ?? !file.overridden;
  return { prompts, files: [...unreachedLines(...sides, matters), ...openedFiles(versions, changed)] };
}
