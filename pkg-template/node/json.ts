import { PromptError } from "../errors.js";

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses a JSON object. `source` is what an error calls the text. */
export function parseObject(text: string, source: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new PromptError(`${source} is not valid JSON${detail(text, error as Error)}`);
  }
  if (!isJsonObject(value)) throw new PromptError(`${source} must hold a JSON object`);
  return value;
}

/** Where the text goes wrong, and how. The engine's message that has no position quotes the inputs instead. */
function detail(text: string, { message }: Error): string {
  if (text.trim() === "") return ": it is empty";
  const [, reason, position] = /^([^"]+?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (reason !== undefined) return ` at ${place(text, Number(position))}: ${reason}`;
  if (message.startsWith("Unexpected end")) return ": it ends too soon";
  if (!hasStrayToken(text)) return "";
  const advice = "JSON has no comments, single quotes, trailing commas or NaN";
  return ` at ${place(text, strayTokenIn(text))}: Unexpected character; ${advice}`;
}

function place(text: string, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

function hasStrayToken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch (error) {
    return (error as Error).message.startsWith("Unexpected token");
  }
}

/** Its offset is the length of the longest start of the text that lacks it. */
function strayTokenIn(text: string): number {
  let [without, within] = [0, text.length];
  while (within - without > 1) {
    const middle = (without + within) >>> 1;
    if (hasStrayToken(text.slice(0, middle))) within = middle;
    else without = middle;
  }
  return without;
}
