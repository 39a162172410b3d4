// What a `<name>.examples.json` holds: sample inputs for the tools.

import { PromptError } from "../errors.js";
import { isJsonObject } from "./json-values.js";
import { parseObject } from "./json.js";

/** Inputs by their label. */
export type Labelled = Record<string, Record<string, unknown>>;

/** `source` is what an error calls the text. */
export function parseExamples(text: string, source: string): Labelled {
  const examples = parseObject(text, source);
  for (const [label, inputs] of Object.entries(examples)) {
    if (isJsonObject(inputs)) continue;
    const form = '{ "label": { "input": … } }';
    throw new PromptError(
      `${JSON.stringify(label)} in ${source} is not an object; the file's form is ${form}`,
    );
  }
  return examples as Labelled;
}
