// The work of one keystroke. None of it reads the whole tree.

import { PromptTemplateError } from "../../pkg-template/errors.js";
import { check, inspect, sampleInputs, trace, traceMessages } from "../../pkg-template/tools/index.js";
import { issueLines } from "../../pkg-template/tools/issues.js";
import type { Diagnostic, Inspection } from "../../pkg-template/tools/types.js";
import type { Prompts } from "../../pkg-template/types.js";
import { fileOf, keyOf, type FileKey } from "../files.js";
import { parseInputs } from "../json.js";
import { messageOf } from "../wording.js";
import { changesSince } from "./changes.js";
import type { Failure, Output, RenderRequest, Rendering } from "./protocol.js";

function failureOf(error: unknown): Failure {
  if (!(error instanceof PromptTemplateError) || !error.templatePath) return { message: messageOf(error) };
  const issues = issueLines(error.cause).map((issue) => `cause: ${issue}`);
  const message = [error.message, ...issues].join("\n");
  return { message, at: { path: error.templatePath, line: error.line, column: error.column } };
}

function diagnose(prompts: Prompts, file: FileKey): Diagnostic[] {
  return check(prompts, { paths: [fileOf(file).path] }).filter((found) => keyOf(found) === file);
}

function outputOf(prompts: Prompts, name: string, inspection: Inspection, inputs: object): Output {
  const messages = traceMessages(prompts, name, inputs);
  if (inspection.makesMessages) return messages;
  return {
    ...messages,
    system: trace(prompts, name, inputs, { system: true }),
    prompt: inspection.prompt.length > 0 ? trace(prompts, name, inputs) : undefined,
  };
}

export function render(prompts: Prompts, saved: Prompts, request: RenderRequest): Rendering {
  const { name, file } = request;
  const rendering: Rendering = { diagnostics: [] };
  try {
    if (file) rendering.diagnostics = diagnose(prompts, file);
    if (name === undefined) return rendering;
    const inspection = (rendering.inspection = inspect(prompts, name));
    const placeholders = sampleInputs(inspection.inputs);
    rendering.placeholders = JSON.stringify(placeholders, null, 2);
    const inputs = request.inputs === undefined ? placeholders : parseInputs(request.inputs);
    const output = (rendering.output = outputOf(prompts, name, inspection, inputs));
    if (request.compare) output.changes = changesSince(saved, prompts, name, request.inputs, output);
  } catch (error) {
    rendering.failure = failureOf(error);
  }
  return rendering;
}
