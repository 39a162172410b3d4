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

/** The functions that the templates call and the inputs lack. */
function missingFunctions(inputs: object, shape: Shape): string[] {
  const labels = new Set<string>();
  mapInputs(inputs, shape, (part) => {
    if (isMissingFunction(part)) labels.add(labelOf(part));
  });
  return [...labels];
}

function withStandIns(inputs: object, shape: Shape, labels: readonly string[]): object {
  return mapInputs(inputs, shape, (part) =>
    isMissingFunction(part) && labels.includes(labelOf(part))
      ? sampleOf(part.shape, labelOf(part).split(".").at(-1)!)
      : part.value,
  );
}

/**
 * Renders with the request's inputs. They get only the stand-ins without which the render fails, so that a guard
 * sees what `promptree render` would give it. Placeholders have all of their functions.
 *
 * @param render Each call of its `inputs` gives a new copy, since a filter may change its argument.
 * @throws PromptError if they are not a JSON object, and whatever `render` throws.
 */
export function withInputs<Result>(
  prompts: Prompts,
  request: RenderRequest,
  inspection: Inspection,
  render: (inputs: () => object) => Result,
): { result: Result; standIns: string[] } {
  const shape = inspection.inputs;
  const parsed = parseInputs(request.inputs ?? placeholdersOf(shape));
  const missing = missingFunctions(parsed, shape);
  const renderWith = (standIns: string[]) => ({
    result: render(() => withDates(prompts, withStandIns(parsed, shape, standIns), inspection)),
    standIns,
  });
  function tryWith(standIns: string[]): ReturnType<typeof renderWith> | undefined {
    try {
      return renderWith(standIns);
    } catch {
      return undefined;
    }
  }

  if (request.inputs === undefined || missing.length === 0) return { ...renderWith(missing), standIns: [] };
  let fewest = tryWith([]) ?? renderWith(missing);
  for (const label of fewest.standIns)
    fewest = tryWith(fewest.standIns.filter((other) => other !== label)) ?? fewest;
  return fewest;
}
