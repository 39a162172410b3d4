// Edits an examples file in place.

import { applyEdits, modify, parseTree, type Node } from "jsonc-parser";
import { toJson } from "../pkg-template/project/json-values.js";
import type { Inputs } from "./json.js";

/** Of a label that is written twice, the last counts. */
function inputsNode(text: string, label: string): Node | undefined {
  return parseTree(text)!.children!.findLast(({ children }) => children![0]!.value === label)?.children![1];
}

/** Adds the label on a line of its own. The library's own formatting would lay out the line before it anew. */
function withLabel(text: string, label: string, indent: string): string {
  if (parseTree(text)!.children!.length === 0) return `{\n${indent}${JSON.stringify(label)}: {}\n}\n`;
  const edits = modify(text, [label], {}, {});
  return applyEdits(
    text,
    edits.map((edit) => ({ ...edit, content: edit.content.replace(",", `,\n${indent}`) })),
  );
}

/** Sets one example in the text of a valid examples file, and leaves the others exactly as they were written. */
export function withExample(text: string, label: string, inputs: Inputs): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const labelled = inputsNode(text, label) ? text : withLabel(text, label, indent);
  const { offset, length } = inputsNode(labelled, label)!;
  // `modify` cannot write a BigInt.
  const content = toJson(inputs, indent).replaceAll("\n", `\n${indent}`);
  return applyEdits(labelled, [{ offset, length, content }]);
}
