import { inlineEngine } from "../../engine/inline-engine.js";
import { createPrompts } from "../../index.js";
import type { RenderReport } from "../../messages.js";
import { loadProject } from "../../node/project.js";
import { refuseOnlyPlainText, scan } from "../../node/scan.js";
import { printJson, printPrompt } from "../terminal.js";
import { noteBudget, requireCounter } from "./budget.js";
import { readExample, readInputs } from "./inputs.js";

interface Flags {
  config?: string;
  root?: string[];
  inputs?: string;
  example?: string;
  variant?: string[];
  system?: boolean;
  messages?: boolean;
  maxTokens?: number;
}

export async function run(name: string, flags: Flags): Promise<void> {
  const { roots, options } = await loadProject({ roots: flags.root, config: flags.config });
  const found = scan(inlineEngine, roots, options);
  refuseOnlyPlainText(found);
  const { maxTokens } = flags;
  if (maxTokens !== undefined) requireCounter(options);
  // This replaces the app's `onRender`, which is not there to hear of a command's renders.
  let report: RenderReport | undefined;
  const prompts = createPrompts(found.treesWithErb, { ...options, onRender: (given) => (report = given) });
  let inputs = {};
  if (flags.inputs !== undefined) inputs = await readInputs(flags.inputs);
  if (flags.example !== undefined)
    inputs = await readExample(prompts, found.examplesFiles, name, flags.example);
  // Only a schema can ask for a Date, so other renders need not load the tools.
  if (options.schemas) {
    const { exampleInputs } = await import("../../tools/json-inputs.js");
    inputs = exampleInputs(prompts, name, inputs, flags.variant);
  }

  const call = { variants: flags.variant, maxTokens };
  if (flags.messages) return printJson(prompts.renderMessages(name, inputs, call));
  printPrompt(flags.system ? prompts.renderSystem(name, inputs, call) : prompts.render(name, inputs, call));
  if (maxTokens !== undefined) noteBudget(report!, maxTokens);
}
