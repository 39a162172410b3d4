// From the JSON that the page edits to the inputs of a render.

import { mapInputs, withDates, type InputPart } from "../../pkg-template/tools/json-inputs.js";
import { sampleInputs, sampleOf } from "../../pkg-template/tools/samples.js";
import type { Shape } from "../../pkg-template/tools/types.js";
import { formatted, parseInputs } from "../json.js";
import type { RenderRequest } from "./protocol.js";

export function placeholdersOf(shape: Shape): string {
  return formatted(sampleInputs(shape));
}

function isMissingFunction({ value, shape }: InputPart): boolean {
  return shape.returns !== undefined && value == null;
}

function valueOrStandIn(part: InputPart): unknown {
  return isMissingFunction(part) ? sampleOf(part.shape, part.path.split(".").at(-1)!) : part.value;
}

/**
 * Each render needs its own, since a filter may change its argument.
 * @throws PromptError if they are not a JSON object.
 */
export function inputsFor({ inputs, isExample }: RenderRequest, shape: Shape): object {
  const parsed = withDates(parseInputs(inputs ?? placeholdersOf(shape)), shape);
  return isExample ? parsed : mapInputs(parsed, shape, valueOrStandIn);
}

/** The functions that the templates call and the inputs lack, as in `lines[].total`. */
export function missingFunctions(request: RenderRequest, shape: Shape): string[] {
  const paths = new Set<string>();
  mapInputs(inputsFor(request, shape), shape, (part) => {
    if (isMissingFunction(part)) paths.add(part.path.replace(/\[\d+\]/g, "[]"));
  });
  return [...paths];
}
