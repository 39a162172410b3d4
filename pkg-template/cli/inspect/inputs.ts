// The inputs of a prompt, as the rows of a table.

import { visibleLine } from "../../controls.js";
import { toJson } from "../../project/json-values.js";
import type { Shape } from "../../tools/index.js";
import { resultColors as colors } from "../terminal.js";

function typeOf(shape: Shape): string {
  if (shape.schema) return visibleLine(shape.schema);
  if (shape.enum) return shape.enum.map((value) => toJson(value)).join(" | ");
  if (shape.items && shape.items.type !== "any") return `array of ${typeOf(shape.items)}`;
  if (shape.values && shape.values.type !== "any") return `map of ${typeOf(shape.values)}`;
  if (shape.returns && shape.returns.type !== "any") return `function giving ${typeOf(shape.returns)}`;
  return shape.type;
}

/** Its own fields, and those of its items, values or result. */
function fieldsOf({ fields = {}, items, values, returns }: Shape): [name: string, shape: Shape][] {
  const inner = [items, values, returns].flatMap((part) => (part ? fieldsOf(part) : []));
  return [...Object.entries(fields), ...inner];
}

function notesOn(shape: Shape): string {
  const fallback = shape.default == null ? "" : `(default: ${toJson(shape.default)})`;
  const description = shape.description?.trim().replace(/\s*\n\s*/g, " ");
  return [description, fallback].filter(Boolean).join(" ");
}

/** A field stands under its parent, indented. `?` marks what a render can do without. */
export function inputRows(parent: Shape, indent = ""): string[][] {
  return fieldsOf(parent).flatMap(([name, shape]) => [
    [`${indent}${visibleLine(name)}${shape.required ? "" : "?"}`, colors.cyan(typeOf(shape)), notesOn(shape)],
    ...inputRows(shape, `${indent}  `),
  ]);
}
