import { jsonLanguage } from "@codemirror/lang-json";
import type { Inputs } from "./json.js";

export const EXAMPLES_ENDING = ".examples.json";

/** Sets one example in the text of a valid examples file, and leaves the others exactly as they were written. */
export function withExample(text: string, label: string, inputs: Inputs): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const value = JSON.stringify(inputs, null, indent).replaceAll("\n", `\n${indent}`);
  const entry = `${JSON.stringify(label)}: ${value}`;
  const entries = jsonLanguage.parser.parse(text).topNode.getChild("Object")?.getChildren("Property") ?? [];

  const existing = entries.findLast(
    ({ firstChild: key }) => JSON.parse(text.slice(key!.from, key!.to)) === label,
  );
  if (existing) return text.slice(0, existing.from) + entry + text.slice(existing.to);
  const end = entries.at(-1)?.to;
  if (end === undefined) return `{\n${indent}${entry}\n}\n`;
  return `${text.slice(0, end)},\n${indent}${entry}${text.slice(end)}`;
}
