// How the prompts differ between two versions.

import { Coverage, keyOf } from "../../changes/coverage.js";
import { hunksBetween } from "../../changes/hunks.js";
import { shown } from "../../node/files.js";
import type { OutlineFile } from "../../tools/types.js";
import { isNew, type Change } from "./change.js";
import { ConfigChanges } from "./config-changes.js";
import type { Pair } from "./pair.js";
import type { Subject } from "./side/subject.js";
import { examplesOf, Trials, type Trial } from "./trials.js";
import { unreachedLines } from "./unreached.js";
import { ChangedUses } from "./uses.js";
import { onBoth, type Version, type Versions } from "./version.js";

/** Prompts are compared this many at a time, so that their questions to a side share a message. */
const NAMES_AT_ONCE = 200;

function changeIn({ outcomes: [before, after] }: Trial): Omit<Change, "name"> | undefined {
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

async function changeInErrors({ versions, prints }: Trials): Promise<Omit<Change, "name"> | undefined> {
  const [before, after] = await onBoth(
    versions,
    async ({ renderer }, side) => prints[side] && renderer.ask("errorsIn", prints[side].files),
  );
  if (!prints[1] || before === after) return undefined;
  if (after === undefined) return { status: "no longer fails", error: before!, hunks: [] };
  return { status: before === undefined ? "now fails" : "fails differently", error: after, hunks: [] };
}

/** What the trials leave unsaid. Renders that agree prove little, since other inputs may take other branches. */
async function untriedChange(trials: Trials, tried: Change[]): Promise<Omit<Change, "name"> | undefined> {
  const { config, prints, isEdited } = trials;
  const [before, after] = prints;
  const showsFailure = tried.some((change) => isNew(change) && change.error !== undefined);
  const errors = isEdited && !showsFailure ? await changeInErrors(trials) : undefined;
  if (errors || tried.some(isNew)) return errors;
  if (!before || !after) return isEdited ? { status: before ? "removed" : "added", hunks: [] } : undefined;
  const runsCode = after.options.some((key) => config.withCode.has(key));
  const mayDiffer =
    (isEdited && (before.mayVary || after.mayVary)) ||
    ((isEdited || runsCode) && (await trials.samplesDiffer()));
  return mayDiffer ? { status: "changed, with no example to show how", hunks: [] } : undefined;
}

function namesIn(versions: Pair<Version>): string[] {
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
async function cover(
  { versions, subject, prints }: Trials,
  { inputs, outcomes }: Trial,
  sides: Pair<Coverage<Version>>,
): Promise<void> {
  const traces = await onBoth(
    versions,
    async ({ renderer }, side) => outcomes[side]?.lines && renderer.ask("trace", subject, inputs[side]),
  );
  traces.forEach(
    (trace, side) => trace && sides[side]!.add(prints[side]?.files ?? [], trace, traces[1 - side]),
  );
}

/** The plain prompt, and then each choice of variants that makes a difference to it on either side. */
async function subjectsOf(name: string, versions: Versions): Promise<Subject[]> {
  const choices = (await onBoth(versions, ({ renderer }) => renderer.ask("choices", name))).flat();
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
export async function compare(versions: Versions): Promise<{ prompts: Change[]; files: Change[] }> {
  const { old, now } = versions;
  const config = await ConfigChanges.between(versions);
  const sides = [new Coverage(old), new Coverage(now)] as const;
  // By file, whether a prompt that uses it has changed and may hold more than its renders show.
  const uncertain = new Map(sides.map((side) => [side, new Map<string, boolean>()]));
  // The keys of the options of such prompts, and of those whose renders are printed.
  const reach = { uncertain: new Set<string>(), printed: new Set<string>() };

  const changesOf = async (subject: Subject): Promise<Change[]> => {
    const prints = await onBoth(versions, ({ renderer }) => renderer.ask("fingerprint", subject));
    const trials = new Trials(versions, config, subject, prints);
    const changes: Change[] = [];
    for (const trial of await trials.ofExamples()) {
      const change = changeIn(trial);
      if (change?.hunks.length) await cover(trials, trial, sides);
      if (change)
        changes.push({ ...subject, ...(trial.label !== undefined && { label: trial.label }), ...change });
    }
    const untried = await untriedChange(trials, changes);
    if (untried) changes.push({ ...subject, ...untried });

    const isUncertain = changes.some(isNew) && prints.some((print) => print?.mayVary);
    sides.forEach((side, index) => {
      const files = uncertain.get(side)!;
      for (const key of prints[index]?.files.map(keyOf) ?? []) files.set(key, files.get(key) || isUncertain);
    });
    const isPrinted = changes.some(({ hunks }) => hunks.length > 0);
    for (const key of prints.flatMap((print) => print?.options ?? [])) {
      if (isUncertain) reach.uncertain.add(key);
      if (isPrinted) reach.printed.add(key);
    }
    return changes;
  };
  const changesOfName = async (name: string): Promise<Change[]> => {
    const subjects = await subjectsOf(name, versions);
    return withoutRepeats((await Promise.all(subjects.map(changesOf))).flat());
  };
  const names = namesIn([old, now]);
  const prompts: Change[] = [];
  while (names.length > 0) {
    prompts.push(...(await Promise.all(names.splice(0, NAMES_AT_ONCE).map(changesOfName))).flat());
  }

  // Code may still use a file that no prompt does, such as a shared package's partial.
  const matters = (side: Coverage<Version>, file: OutlineFile): boolean =>
    uncertain.get(side)!.get(keyOf(file)) ?? !file.overridden;
  const outlines = await onBoth(versions, ({ renderer }) => renderer.ask("outline"));
  const uses = new ChangedUses(versions, config, prompts, reach);
  const unreached = unreachedLines(sides, outlines, matters, (source) => uses.inSource(source));
  const opened = (await config.unnamedFiles()).map((path): Change => ({
    name: shown(path),
    status: "changed, and the config's code reads it",
    hunks: [],
  }));
  return { prompts, files: [...unreached, ...uses.ofUnnamedOptions(), ...opened] };
}
