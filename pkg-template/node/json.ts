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

/** The engine's message is used only in the form that has a position, because the others quote the inputs. */
function detail(text: string, { message }: Error): string {
  if (text.trim() === "") return ": it is empty";
  const [, reason, position] = /^([^"]+?)(?: in JSON)? at position (\d+)/.exec(message) ?? [];
  if (reason === undefined) return "";
  const lines = text.slice(0, Number(position)).split("\n");
  return ` at line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${reason}`;
}
