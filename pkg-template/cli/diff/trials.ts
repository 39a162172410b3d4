// Renders one prompt on both sides.

import { isDeepStrictEqual } from "node:util";
import { toJson } from "../../project/json-values.js";
import { withoutChance } from "./chance.js";
import type { ConfigChanges } from "./config-changes.js";
import type { Outcome, Subject } from "./side/renderer.js";
import { onBoth, type Pair, type Version, type Versions } from "./version.js";

export interface Trial {
  label?: string;
  inputs: Pair<object>;
  outcomes: Pair<Outcome>;
}

export function examplesOf({ examples }: Version, name: string): Map<string, object> {
  return new Map(Object.hasOwn(examples, name) ? Object.entries(examples[name]!) : []);
}

export class Trials {
  /** @param isEdited Whether the prompt's files have changed, or an option that they use. */
  constructor(
    readonly versions: Versions,
    readonly config: ConfigChanges,
    readonly subject: Subject,
    readonly isEdited: boolean,
  ) {}

  async ofExamples(): Promise<Trial[]> {
    const { old, now } = this.versions;
    const [oldExamples, newExamples] = [
      examplesOf(old, this.subject.name),
      examplesOf(now, this.subject.name),
    ];
    if (oldExamples.size + newExamples.size === 0) {
      // A prompt may render with no inputs. That it fails without them is no fault.
      const inputs = [{}, {}] as const;
      const outcomes = await this.#render(inputs);
      return outcomes.every((outcome) => outcome?.error === undefined) ? [{ inputs, outcomes }] : [];
    }
    const trials: Trial[] = [];
    for (const [label, either] of new Map([...newExamples, ...oldExamples])) {
      // A version that lacks the example tries the other's, and is not to blame if that fails.
      const inputs = [oldExamples.get(label) ?? either, newExamples.get(label) ?? either] as const;
      const [before, after] = await this.#render(inputs);
      const blamed = (outcome: Outcome, own: Map<string, object>): Outcome =>
        own.has(label) || outcome?.lines ? outcome : undefined;
      trials.push({ label, inputs, outcomes: [blamed(before, oldExamples), blamed(after, newExamples)] });
    }
    return trials;
  }

  /** A function's source does not show all that it depends on, but a render may. */
  async samplesDiffer(): Promise<boolean> {
    const inputs = await this.versions.now.process.ask("sampleInputs", this.subject);
    return !isDeepStrictEqual(...(await this.#render([inputs, inputs])));
  }

  /** The outcomes differ only where something is the cause of it. */
  async #render(inputs: Pair<object>): Promise<Pair<Outcome>> {
    const { versions, subject } = this;
    const [before, after] = await onBoth(versions, ({ process }, side) =>
      process.ask("render", subject, inputs[side]),
    );
    // Only a config's code can leave anything to chance.
    const hasConfig = versions.now.modules.length > 0;
    if (!hasConfig || !before || !after || isDeepStrictEqual(before, after)) return [before, after];

    const hasCause = this.isEdited || toJson(inputs[0]) !== toJson(inputs[1]);
    if (!hasCause && !(await this.config.mayDiffer())) return [after, after];
    const again = await (await versions.twin()).ask("render", subject, inputs[1]);
    if (isDeepStrictEqual(after, again)) return [before, after];
    if (!hasCause) return [after, after];
    const canCompare = before.lines && after.lines && again?.lines;
    return [canCompare ? { lines: withoutChance(before.lines, after.lines, again.lines) } : before, after];
  }
}
