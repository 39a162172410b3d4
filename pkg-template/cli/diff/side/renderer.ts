// All that `diff` does with one side's config loaded. Arguments and results may travel between processes.

import { keyOf } from "../../../changes/coverage.js";
import { transcriptLines } from "../../../changes/transcript.js";
import { inlineEngine } from "../../../engine/inline-engine.js";
import { PromptError } from "../../../errors.js";
import { createPrompts } from "../../../index.js";
import { readExamples, type Examples } from "../../../node/examples.js";
import { loadProject, type Project, type ProjectRequest } from "../../../node/project.js";
import { scan, type Scan } from "../../../node/scan.js";
import { unobserved } from "../../../project/unobserved.js";
import { choicesFor, inspectChoice } from "../../../tools/choices.js";
import { check, outline, sampleInputs, traceMessages } from "../../../tools/index.js";
import { exampleInputs } from "../../../tools/json-inputs.js";
import type { FileRef, OutlineFile, Shape, TracedMessages } from "../../../tools/types.js";
import type { Options, Prompts } from "../../../types.js";
import { withOrigins, type Mirror } from "../mirror.js";
import { fingerprint, type Fingerprint } from "./fingerprint.js";
import { optionValue, type OptionValue } from "./option-values.js";
import type { Subject } from "./subject.js";
import type { Watch } from "./watch.js";

export interface Contents {
  trees: Scan["treesWithErb"];
  examples: Examples;
  /** Why each broken examples file is left out. */
  unreadExamples: string[];
  plainTextProblem: Scan["plainTextProblem"];
}

/** A render, or an error. Nothing, if that side has no such prompt or example. */
export type Outcome = { lines: string[]; error?: never } | { lines?: never; error: string } | undefined;

export class Renderer {
  readonly #mirror: Mirror;
  readonly #watch: Watch | undefined;
  #options: Options = {};
  #prompts!: Prompts;
  #outline: OutlineFile[] | undefined;

  /** @param watch Only a side that has a config needs one. */
  constructor(mirror: Mirror, watch?: Watch) {
    this.#mirror = mirror;
    this.#watch = watch;
  }

  async load(cwd: string, request: ProjectRequest): Promise<Pick<Project, "roots" | "configFiles">> {
    process.chdir(cwd);
    this.#watch?.start();
    const { roots, configFiles, options } = await loadProject(request);
    this.#watch?.stop();
    this.#options = unobserved(options);
    return { roots, configFiles };
  }

  /** @param cwd The working folder from now on, since a filter may read a file when it is called. */
  open(cwd: string, roots: string[]): Contents {
    process.chdir(cwd);
    const found = roots.length > 0 ? scan(inlineEngine, roots, this.#options) : undefined;
    const trees = found?.treesWithErb ?? [{}];
    const unreadExamples: string[] = [];
    const examples = readExamples(found?.examplesFiles ?? [], (error) => {
      if (!(error instanceof PromptError)) throw error;
      unreadExamples.push(error.message);
    });
    this.use(trees);
    return { trees, examples, unreadExamples, plainTextProblem: found?.plainTextProblem };
  }

  /** In place of `open`, for trees that have been read already. */
  use(trees: Contents["trees"]): void {
    this.#prompts = createPrompts(trees, this.#options);
  }

  outline(): OutlineFile[] {
    return (this.#outline ??= outline(this.#prompts));
  }

  /** By key, those of these options that the config has. */
  values(keys: readonly string[]): Map<string, OptionValue> {
    const values = new Map<string, OptionValue>();
    for (const key of keys) {
      const value = this.#run(() => optionValue(this.#options, key));
      if (value) values.set(key, { ...value, text: withOrigins(value.text, this.#mirror) });
    }
    return values;
  }

  /** The paths that the config has opened so far, as it loaded and in renders. */
  opened(): string[] {
    return [...(this.#watch?.opened ?? [])];
  }

  choices(name: string): string[][] {
    return choicesFor(this.#prompts, name);
  }

  fingerprint(subject: Subject): Fingerprint | undefined {
    return fingerprint(this.#prompts, this.#options, subject, () => this.outline());
  }

  inputShape({ name, variants }: Subject): Shape {
    return inspectChoice(this.#prompts, name, { variants }).inputs;
  }

  /** The sample is made here, since it may hold functions, which cannot travel. */
  renderSample(subject: Subject, shape: Shape): Outcome {
    return this.render(subject, sampleInputs(shape));
  }

  render({ name, variants }: Subject, example: object): Outcome {
    if (!this.#prompts.has(name)) return undefined;
    const inputs = exampleInputs(this.#prompts, name, example, variants);
    try {
      const lines = transcriptLines(
        this.#run(() => this.#prompts.renderMessages(name, inputs, { variants })),
      );
      return { lines: lines.map((line) => withOrigins(line, this.#mirror)) };
    } catch (error) {
      if (error instanceof PromptError) return { error: withOrigins(error.message, this.#mirror) };
      throw error;
    }
  }

  /** Without history, which is no template's text and may hold anything. */
  trace({ name, variants }: Subject, example: object): TracedMessages {
    const inputs = exampleInputs(this.#prompts, name, example, variants);
    const trace = this.#run(() => traceMessages(this.#prompts, name, inputs, { variants }));
    return { ...trace, messages: trace.messages.filter((message) => "content" in message) };
  }

  /** The errors that these files have whatever the inputs, such as a syntax error. */
  errorsIn(files: readonly FileRef[]): string | undefined {
    const keys = new Set(files.map(keyOf));
    const errors = check(this.#prompts, { paths: files.map(({ path }) => path) })
      .filter((found) => found.severity === "error" && keys.has(keyOf(found)))
      .map(({ path, line, column, message }) => `${path}:${line}:${column}: ${message}`);
    return errors.length > 0 ? errors.join("\n") : undefined;
  }

  /** For work that may call the config's code. */
  #run<T>(work: () => T): T {
    this.#watch?.start();
    try {
      return work();
    } finally {
      this.#watch?.stop();
    }
  }
}
