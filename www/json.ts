import { isJsonObject } from "../pkg-template/node/json.js";
import { editable } from "../pkg-template/preview/line-endings.js";
import { messageOf } from "./wording.js";

export type Inputs = Record<string, unknown>;

export function formatted(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

export function parseInputs(json: string): Inputs {
  let inputs: unknown;
  try {
    inputs = JSON.parse(json);
  } catch (cause) {
    throw new Error(`The inputs are not valid JSON: ${messageOf(cause)}`, { cause });
  }
  if (!isJsonObject(inputs)) throw new Error("The inputs must be a JSON object.");
  return inputs;
}

/** The examples of a `<name>.examples.json` by label, or what is wrong with it. */
export function examplesIn(text: string): { examples: Map<string, Inputs>; problem?: string } {
  try {
    const all: unknown = JSON.parse(editable(text));
    if (isJsonObject(all) && Object.values(all).every(isJsonObject)) {
      return { examples: new Map(Object.entries(all as Record<string, Inputs>)) };
    }
    return { examples: new Map(), problem: "It must map each label to an object of inputs." };
  } catch (error) {
    return { examples: new Map(), problem: messageOf(error) };
  }
}
