// The work of one keystroke. None of it reads the whole tree.

import { PromptTemplateError } from "../../pkg-template/errors.js";
import { check, inspect } from "../../pkg-template/tools/index.js";
import { causeLines } from "../../pkg-template/tools/issues.js";
import type { Diagnostic, Inspection } from "../../pkg-template/tools/types.js";
import type { Prompts } from "../../pkg-template/types.js";
import { fileOf, keyOf, type FileKey } from "../files.js";
import { messageOf } from "../wording.js";
import { changesSince } from "./changes.js";
import { placeholdersOf, withInputs } from "./inputs.js";
import { outputOf } from "./output.js";
import type { Failure, Output, RenderRequest, Rendering } from "./protocol.js";

function failureOf(error: unknown): Failure {
  if (!(error instanceof PromptTemplateError) || !error.templatePath) return { message: messageOf(error) };
  const causes = causeLines(error).map((line) => `cause: ${line}`);
  const message = [error.message, ...causes].join("\n");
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
  const { result: output, standIns } = withInputs(prompts, request, inspection, (inputs) =>
    outputOf(prompts, name, inspection, inputs, request),
  );
  if (standIns.length > 0) output.standIns = standIns;
  if (request.compare) output.changes = changesSince(saved, prompts, name, request, output);
  return output;
}

export function render(prompts: Prompts, saved: Prompts, request: RenderRequest): Rendering {
  const { name, file, options } = request;
  const rendering: Rendering = { diagnostics: [] };
  try {
    if (file) rendering.diagnostics = diagnose(prompts, file);
    if (name === undefined) return rendering;
    const inspection = (rendering.inspection = inspect(prompts, name, options));
    rendering.placeholders = placeholdersOf(inspection.inputs);
    rendering.output = outputFor({ prompts, saved, name, inspection }, request);
  } catch (error) {
    rendering.failure = failureOf(error);
  }
  return rendering;
}
