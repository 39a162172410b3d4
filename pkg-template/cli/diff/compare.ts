// How the prompts differ between two versions.

import { Coverage, keyOf } from "../../changes/coverage.js";
import { hunksBetween } from "../../changes/hunks.js";
import { shown } from "../../node/files.js";
import type { OutlineFile } from "../../tools/types.js";
import { isNew, type Change } from "./change.js";
import { ConfigChanges } from "./config-changes.js";
import type { Fingerprint } from "./side/fingerprint.js";
import type { Subject } from "./side/renderer.js";
import { examplesOf, Trials, type Trial } from "./trials.js";
import { unreachedLines } from "./unreached.js";
import { changedUses } from "./uses.js";
import { onBoth, type Pair, type Version, type Versions } from "./version.js";

type Prints = Pair<Fingerprint | undefined>;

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

async function changeInErrors(versions: Versions, prints: Prints): Promise<Omit<Change, "name"> | undefined> {
  const [before, after] = await onBoth(
    versions,
    async ({ process }, side) => prints[side] && process.ask("errorsIn", prints[side].files),
  );
  if (!prints[1] || before === after) return undefined;
  if (after === undefined) return { status: "no longer fails", error: before!, hunks: [] };
  return { status: before === undefined ? "now fails" : "fails differently", error: after, hunks: [] };
}

/** What the trials leave unsaid. Renders that agree prove little, since other inputs may take other branches. */
async function untriedChange(
  trials: Trials,
  prints: Prints,
  tried: Change[],
): Promise<Omit<Change, "name"> | undefined> {
  const { versions, config, isEdited } = trials;
  const [before, after] = prints;
  const showsFailure = tried.some((change) => isNew(change) && change.error !== undefined);
  const errors = isEdited && !showsFailure ? await changeInErrors(versions, prints) : undefined;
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
  { versions, subject }: Trials,
  { inputs, outcomes }: Trial,
  sides: Pair<Coverage<Version>>,
  prints: Prints,
): Promise<void> {
  const traces = await onBoth(
    versions,
    async ({ process }, side) => outcomes[side]?.lines && process.ask("trace", subject, inputs[side]),
  );
  traces.forEach(
    (trace, side) => trace && sides[side]!.add(prints[side]?.files ?? [], trace, traces[1 - side]),
  );
}

/** The plain prompt, and then each choice of variants that makes a difference to it on either side. */
async function subjectsOf(name: string, versions: Versions): Promise<Subject[]> {
  const choices = (await onBoth(versions, ({ process }) => process.ask("choices", name))).flat();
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
  const { old, now, changed } = versions;
  const config = await ConfigChanges.between(versions);
  const sides = [new Coverage(old), new Coverage(now)] as const;
  // By file, whether a prompt that uses it has changed and may hold more than its renders show.
  const uncertain = new Map(sides.map((side) => [side, new Map<string, boolean>()]));

  const changesOf = async (subject: Subject): Promise<Change[]> => {
    const prints = await onBoth(versions, ({ process }) => process.ask("fingerprint", subject));
    const usesChangedOption = prints.some((print) => print?.options.some((key) => config.options.has(key)));
    const trials = new Trials(
      versions,
      config,
      subject,
      usesChangedOption || prints[0]?.digest !== prints[1]?.digest,
    );
    const changes: Change[] = [];
    for (const trial of await trials.ofExamples()) {
      const change = changeIn(trial);
      if (change?.hunks.length) await cover(trials, trial, sides, prints);
      if (change)
        changes.push({ ...subject, ...(trial.label !== undefined && { label: trial.label }), ...change });
    }
    const untried = await untriedChange(trials, prints, changes);
    if (untried) changes.push({ ...subject, ...untried });

    const isUncertain = changes.some(isNew) && prints.some((print) => print?.mayVary);
    sides.forEach((side, index) => {
      const files = uncertain.get(side)!;
      for (const key of prints[index]?.files.map(keyOf) ?? []) files.set(key, files.get(key) || isUncertain);
    });
    return changes;
  };
  const prompts: Change[] = [];
  for (const name of namesIn([old, now])) {
    const changes: Change[] = [];
    for (const subject of await subjectsOf(name, versions)) changes.push(...(await changesOf(subject)));
    prompts.push(...withoutRepeats(changes));
  }

  // Code may still use a file that no prompt does, such as a shared package's partial.
  const matters = (side: Coverage<Version>, file: OutlineFile): boolean =>
    uncertain.get(side)!.get(keyOf(file)) ?? !file.overridden;
  const unreached = unreachedLines(...sides, matters, changedUses(config, prompts, changed));
  const opened = (await config.unnamedFiles()).map((path): Change => ({
    name: shown(path),
    status: "changed, and the config's code reads it",
    hunks: [],
  }));
  return { prompts, files: [...unreached, ...opened] };
}
