import { jsonLanguage } from "@codemirror/lang-json";
import type { Inputs } from "./json.js";

export const EXAMPLES_ENDING = ".examples.json";

/** Parsing rounds an integer beyond 2^53. This gives each such number in `json` the digits that it had in `old`. */
function withOldDigits(json: string, old: string): string {
  const stringOrNumber = /"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/gi;
  const rounded = (old.match(stringOrNumber) ?? []).filter((token) => Math.abs(Number(token)) >= 2 ** 53);
  return json.replace(stringOrNumber, (token) => {
    const index = rounded.findIndex((digits) => Number(digits) === Number(token));
    return index < 0 ? token : rounded.splice(index, 1)[0]!;
  });
}

/** Sets one example in the text of a valid examples file, and leaves the others exactly as they were written. */
export function withExample(text: string, label: string, inputs: Inputs): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const value = JSON.stringify(inputs, null, indent).replaceAll("\n", `\n${indent}`);
  const entry = `${JSON.stringify(label)}: ${value}`;
  const entries = jsonLanguage.parser.parse(text).topNode.getChild("Object")?.getChildren("Property") ?? [];

  const existing = entries.findLast(
    ({ firstChild: key }) => JSON.parse(text.slice(key!.from, key!.to)) === label,
  );
  if (existing) {
    const { from, to } = existing;
    return text.slice(0, from) + withOldDigits(entry, text.slice(from, to)) + text.slice(to);
  }
  const end = entries.at(-1)?.to;
  if (end === undefined) return `{\n${indent}${entry}\n}\n`;
  return `${text.slice(0, end)},\n${indent}${entry}${text.slice(end)}`;
}
