// All that the views show of one prompt, under the chosen variants and budget.

import type { CallOptions } from "../../pkg-template/call-types.js";
import { PromptLimitError } from "../../pkg-template/errors.js";
import { trace, traceBudget, traceMessages } from "../../pkg-template/tools/index.js";
import type { Inspection, TracedText } from "../../pkg-template/tools/types.js";
import type { Prompts } from "../../pkg-template/types.js";
import { messageOf } from "../wording.js";
import type { Output, RenderRequest } from "./protocol.js";

/** The renderer counts only under a budget, and everything fits this one. */
const AMPLE_BUDGET = 2 ** 30;

/** Without a budget the app never calls the tokenizer, so one that throws here must not fail the prompt. */
function countOf(prompts: Prompts, name: string, inputs: object, options: CallOptions): Partial<Output> {
  try {
    return { tokens: prompts.renderMessages(name, inputs, { ...options, maxTokens: AMPLE_BUDGET }).tokens };
  } catch (error) {
    return { countFailure: messageOf(error).split("\n")[0] };
  }
}

/** `renderSystem` may exceed a budget that the messages fit, since they leave out the built-in system prompt. */
function ifItFits(render: () => TracedText): TracedText | undefined {
  try {
    return render();
  } catch (error) {
    if (error instanceof PromptLimitError && error.limit === "maxTokens") return undefined;
    throw error;
  }
}

/** @param inputs Gives each render a copy of its own. */
export function outputOf(
  prompts: Prompts,
  name: string,
  inspection: Inspection,
  inputs: () => object,
  { options, count }: RenderRequest,
): Output {
  const output: Output = traceMessages(prompts, name, inputs(), options);
  if (output.dropped?.length) output.uncut = traceBudget(prompts, name, inputs(), options);
  if (count && output.tokens === undefined) Object.assign(output, countOf(prompts, name, inputs(), options));
  if (inspection.makesMessages) return output;
  // Each of these calls has the whole budget to itself, so each has a count of its own.
  const maxTokens = options.maxTokens ?? (output.tokens === undefined ? undefined : AMPLE_BUDGET);
  const text = (system: boolean) =>
    ifItFits(() => trace(prompts, name, inputs(), { ...options, maxTokens, system }));
  return { ...output, system: text(true), prompt: inspection.prompt.length > 0 ? text(false) : undefined };
}
