// From the JSON that the page edits to the inputs of a render.

import { mapInputs, withDates, type InputPart } from "../../pkg-template/tools/json-inputs.js";
import { sampleInputs, sampleOf } from "../../pkg-template/tools/samples.js";
import type { Inspection, Shape } from "../../pkg-template/tools/types.js";
import type { Prompts } from "../../pkg-template/types.js";
import { formatted, parseInputs } from "../json.js";
import type { RenderRequest } from "./protocol.js";

export function placeholdersOf(shape: Shape): string {
  return formatted(sampleInputs(shape));
}

function isMissingFunction({ value, shape }: InputPart): boolean {
  return shape.returns !== undefined && value == null;
}

/** As in `lines[].total`. */
function labelOf({ path }: InputPart): string {
  return path
    .map((key) => (typeof key === "number" ? "[]" : `.${key}`))
    .join("")
    .slice(1);
}

function parsedInputs({ inputs }: RenderRequest, shape: Shape): object {
  return parseInputs(inputs ?? placeholdersOf(shape));
}

function valueOrStandIn(part: InputPart): unknown {
  return isMissingFunction(part) ? sampleOf(part.shape, labelOf(part).split(".").at(-1)!) : part.value;
}

/**
 * Each render needs its own, since a filter may change its argument.
 * @throws PromptError if they are not a JSON object.
 */
export function inputsFor(prompts: Prompts, request: RenderRequest, inspection: Inspection): object {
  const shape = inspection.inputs;
  const parsed = parsedInputs(request, shape);
  return withDates(
    prompts,
    request.isExample ? parsed : mapInputs(parsed, shape, valueOrStandIn),
    inspection,
  );
}

/** The functions that the templates call and the inputs lack. */
export function missingFunctions(request: RenderRequest, shape: Shape): string[] {
  const paths = new Set<string>();
  mapInputs(parsedInputs(request, shape), shape, (part) => {
    if (isMissingFunction(part)) paths.add(labelOf(part));
  });
  return [...paths];
}
