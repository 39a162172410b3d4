// The inputs that `--inputs` and `--example` name.

import { buffer } from "node:stream/consumers";
import { PromptError } from "../../errors.js";
import { readExampleFile } from "../../node/examples.js";
import { readText, shown } from "../../node/files.js";
import type { ExamplesPlace } from "../../project/examples-files.js";
import { parseObject } from "../../project/json.js";
import { EXAMPLES_ENDING } from "../../project/names.js";
import { decode } from "../../project/text.js";
import type { Prompts } from "../../types.js";

/** `-` means standard input. */
export async function readInputs(file: string): Promise<object> {
  if (file !== "-") return parseObject(readText(file), `'${shown(file)}'`);
  const source = "Standard input";
  const text = decode(await buffer(process.stdin), () => source);
  return parseObject(text, source);
}

export async function readExample(
  prompts: Prompts,
  places: readonly ExamplesPlace[],
  requested: string,
  label: string,
): Promise<object> {
  const files = new Map(places.map(({ name, location }) => [name, location]));
  // Only another spelling of the name is worth loading the tools for.
  const name = files.has(requested)
    ? requested
    : (await import("../../tools/index.js")).inspect(prompts, requested).name;
  const file = files.get(name);
  if (!file) throw new PromptError(`'${name}' has no examples; put them in '${name}${EXAMPLES_ENDING}'`);
  const labelled = readExampleFile(file);
  if (Object.hasOwn(labelled, label)) return labelled[label]!;
  const labels = Object.keys(labelled).map((known) => JSON.stringify(known));
  throw new PromptError(
    `'${shown(file)}' has no example ${JSON.stringify(label)}; it has ${labels.join(", ") || "none"}`,
  );
}
