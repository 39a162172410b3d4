// The work of one keystroke. None of it reads the whole tree.

import { PromptTemplateError } from "../../pkg-template/errors.js";
import { check, inspect } from "../../pkg-template/tools/index.js";
import { issueLines } from "../../pkg-template/tools/issues.js";
import type { Diagnostic, Inspection } from "../../pkg-template/tools/types.js";
import type { Prompts } from "../../pkg-template/types.js";
import { fileOf, keyOf, type FileKey } from "../files.js";
import { messageOf } from "../wording.js";
import { changesSince } from "./changes.js";
import { inputsFor, missingFunctions, placeholdersOf } from "./inputs.js";
import { outputOf } from "./output.js";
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

interface Subject {
  prompts: Prompts;
  saved: Prompts;
  name: string;
  inspection: Inspection;
}

function outputFor({ prompts, saved, name, inspection }: Subject, request: RenderRequest): Output {
  const output = outputOf(prompts, name, inspection, () => inputsFor(prompts, request, inspection), request);
  return request.compare
    ? { ...output, changes: changesSince(saved, prompts, name, request, output) }
    : output;
}

/** An example that renders as it is gets no stand-ins, so that it gives what `promptree render` prints. */
function outputWithStandIns(subject: Subject, request: RenderRequest): Output {
  try {
    return outputFor(subject, request);
  } catch (error) {
    const standIns = missingFunctions(request, subject.inspection.inputs);
    if (standIns.length === 0) throw error;
    return { ...outputFor(subject, { ...request, isExample: false }), standIns };
  }
}

export function render(prompts: Prompts, saved: Prompts, request: RenderRequest): Rendering {
  const { name, file, options } = request;
  const rendering: Rendering = { diagnostics: [] };
  try {
    if (file) rendering.diagnostics = diagnose(prompts, file);
    if (name === undefined) return rendering;
    const inspection = (rendering.inspection = inspect(prompts, name, options));
    rendering.placeholders = placeholdersOf(inspection.inputs);
    rendering.output = outputWithStandIns({ prompts, saved, name, inspection }, request);
  } catch (error) {
    rendering.failure = failureOf(error);
  }
  return rendering;
}
