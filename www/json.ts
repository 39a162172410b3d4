import { editable } from "../pkg-template/preview/line-endings.js";
import { parseExamples } from "../pkg-template/project/examples.js";
import { toJson } from "../pkg-template/project/json-values.js";
import { parseObject } from "../pkg-template/project/json.js";
import { messageOf } from "./wording.js";

export type Inputs = Record<string, unknown>;

export function formatted(value: unknown): string {
  return toJson(value, 2);
}

export function parseInputs(json: string): Inputs {
  return parseObject(json, "The text of the inputs");
}

/** The examples of a `<name>.examples.json` by label, or what is wrong with it. */
export function examplesIn(text: string): { examples: Map<string, Inputs>; problem?: string } {
  try {
    return { examples: new Map(Object.entries(parseExamples(editable(text), "The file"))) };
  } catch (error) {
    return { examples: new Map(), problem: messageOf(error) };
  }
}
