import { buffer } from "node:stream/consumers";
import { PromptError } from "../../errors.js";
import { createPrompts } from "../../index.js";
import type { RenderReport } from "../../messages.js";
import { findExamples, readExampleFile } from "../../node/examples.js";
import { readText, shown } from "../../node/files.js";
import { loadProject } from "../../node/project.js";
import { refuseOnlyPlainText, scan } from "../../node/tree.js";
import { parseObject } from "../../project/json.js";
import { EXAMPLES_ENDING } from "../../project/names.js";
import { decode } from "../../project/text.js";
import type { Prompts } from "../../types.js";
import { printJson, printPrompt } from "../terminal.js";
import { noteBudget, requireCounter } from "./budget.js";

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

async function readInputs(file: string): Promise<object> {
  if (file !== "-") return parseObject(readText(file), `'${shown(file)}'`);
  return parseObject(
    decode(await buffer(process.stdin), () => "Standard input"),
    "Standard input",
  );
}

export async function run(name: string, flags: Flags): Promise<void> {
  const { roots, options } = await loadProject({ roots: flags.root, config: flags.config });
  const found = scan(roots, options);
  refuseOnlyPlainText(found);
  const { maxTokens } = flags;
  if (maxTokens !== undefined) requireCounter(options);
  // This replaces the app's `onRender`, which is not there to hear of a command's renders.
  let report: RenderReport | undefined;
  const prompts = createPrompts(found.treesWithErb, { ...options, onRender: (given) => (report = given) });
  let inputs = {};
  if (flags.inputs !== undefined) inputs = await readInputs(flags.inputs);
  if (flags.example !== undefined) inputs = await readExample(prompts, roots, name, flags.example);

  const call = { variants: flags.variant, maxTokens };
  if (flags.messages) return printJson(prompts.renderMessages(name, inputs, call));
  printPrompt(flags.system ? prompts.renderSystem(name, inputs, call) : prompts.render(name, inputs, call));
  if (maxTokens !== undefined) noteBudget(report!, maxTokens);
}

async function readExample(
  prompts: Prompts,
  roots: string[],
  requested: string,
  label: string,
): Promise<object> {
  const files = findExamples(roots);
  // Only another spelling of the name is worth loading the tools for.
  const name = files.has(requested)
    ? requested
    : (await import("../../tools/index.js")).inspect(prompts, requested).name;
  const file = files.get(name);
  if (!file) throw new PromptError(`'${name}' has no examples; put them in '${name}${EXAMPLES_ENDING}'`);
  const labelled = readExampleFile(file);
  if (Object.hasOwn(labelled, label)) return labelled[label]!;
  const labels = Object.keys(labelled).map((known) => JSON.stringify(known));
  throw new PromptError(
    `'${shown(file)}' has no example ${JSON.stringify(label)}; it has ${labels.join(", ") || "none"}`,
  );
}
