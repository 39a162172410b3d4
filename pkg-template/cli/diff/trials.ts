// Renders one prompt on both sides.

import { isDeepStrictEqual } from "node:util";
import { toJson } from "../../project/json-values.js";
import { withoutChance } from "./chance.js";
import type { ConfigChanges } from "./config-changes.js";
import type { Pair } from "./pair.js";
import type { Fingerprint } from "./side/fingerprint.js";
import type { Side } from "./side/protocol.js";
import type { Outcome } from "./side/renderer.js";
import type { Subject } from "./side/subject.js";
import { onBoth, type Version, type Versions } from "./version.js";

export interface Trial {
  label?: string;
  inputs: Pair<object>;
  outcomes: Pair<Outcome>;
}

export function examplesOf({ examples }: Version, name: string): Map<string, object> {
  return new Map(Object.hasOwn(examples, name) ? Object.entries(examples[name]!) : []);
}

export class Trials {
  /** Whether the prompt's files have changed, or an option that they use. */
  readonly isEdited: boolean;

  constructor(
    readonly versions: Versions,
    readonly config: ConfigChanges,
    readonly subject: Subject,
    readonly prints: Pair<Fingerprint | undefined>,
  ) {
    const usesChangedOption = prints.some((print) => print?.options.some((key) => config.options.has(key)));
    this.isEdited = usesChangedOption || prints[0]?.digest !== prints[1]?.digest;
  }

  async ofExamples(): Promise<Trial[]> {
    const { old, now } = this.versions;
    const [oldExamples, newExamples] = [
      examplesOf(old, this.subject.name),
      examplesOf(now, this.subject.name),
    ];
    if (oldExamples.size + newExamples.size === 0) {
      // A prompt may render with no inputs. That it fails without them is no fault.
      const inputs = [{}, {}] as const;
      const outcomes = await this.#renderWith(inputs);
      return outcomes.every((outcome) => outcome?.error === undefined) ? [{ inputs, outcomes }] : [];
    }
    const trials: Trial[] = [];
    for (const [label, either] of new Map([...newExamples, ...oldExamples])) {
      // A side that lacks the example tries the other's, and a failure with that is not reported.
      const inputs = [oldExamples.get(label) ?? either, newExamples.get(label) ?? either] as const;
      const [before, after] = await this.#renderWith(inputs);
      const blamed = (outcome: Outcome, own: Map<string, object>): Outcome =>
        own.has(label) || outcome?.lines ? outcome : undefined;
      trials.push({ label, inputs, outcomes: [blamed(before, oldExamples), blamed(after, newExamples)] });
    }
    return trials;
  }

  /** A function's source does not show all that it depends on, but a render may. */
  async samplesDiffer(): Promise<boolean> {
    const shape = await this.versions.now.renderer.ask("inputShape", this.subject);
    const outcomes = await this.#compare(
      (renderer) => renderer.ask("renderSample", this.subject, shape),
      false,
    );
    return !isDeepStrictEqual(...outcomes);
  }

  #renderWith(inputs: Pair<object>): Promise<Pair<Outcome>> {
    return this.#compare(
      (renderer, side) => renderer.ask("render", this.subject, inputs[side]),
      toJson(inputs[0]) !== toJson(inputs[1]),
    );
  }

  /** Renders both sides, and takes out what differs by chance. */
  async #compare(
    render: (renderer: Side, side: 0 | 1) => Promise<Outcome>,
    inputsDiffer: boolean,
  ): Promise<Pair<Outcome>> {
    const { versions } = this;
    const [before, after] = await onBoth(versions, ({ renderer }, side) => render(renderer, side));
    // Only a config's code can leave anything to chance.
    const hasConfig = versions.now.modules.length > 0;
    if (!hasConfig || !before || !after || isDeepStrictEqual(before, after)) return [before, after];

    const hasCause = this.isEdited || inputsDiffer;
    if (!hasCause && !(await this.config.mayDiffer())) return [after, after];
    const isSteady = this.prints[1]?.options.every((key) => !this.config.unsteady.has(key));
    if (isSteady) return [before, after];
    const again = await render(await versions.twin(), 1);
    if (isDeepStrictEqual(after, again)) return [before, after];
    if (!hasCause) return [after, after];
    const canCompare = before.lines && after.lines && again?.lines;
    return [canCompare ? { lines: withoutChance(before.lines, after.lines, again.lines) } : before, after];
  }
}
