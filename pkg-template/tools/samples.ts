// Placeholder inputs, made from what `inspect` knows of them.

import type { Shape } from "./types.js";

/** How many items a sample list has: enough to show what goes between them. */
const ITEMS = 2;
const INSTANT = "2027-03-04T09:30:00.000Z";

/** The shape of a value of which nothing is known. */
export const ANY: Shape = { type: "any", declared: false, required: false, guarded: false };

/** The shape of a list's items. A history's have a role and content, although no template reads those. */
export function itemsOf({ items, history }: Shape): Shape | undefined {
  if (!history || (items?.declared && items.fields)) return items;
  const text: Shape = { ...ANY, type: "string" };
  const role = { ...text, examples: ["user", "assistant"] };
  return {
    ...ANY,
    type: "object",
    fields: { ...items?.fields, role, content: items?.fields?.content ?? text },
  };
}

/** Methods of JavaScript's strings that an app's own objects are unlikely to have. */
const STRING_METHOD =
  /^(trim(Start|End)?|to(Locale)?(Upper|Lower)Case|(starts|ends)With|pad(Start|End)|substr(ing)?|char(Code)?At|replaceAll|localeCompare)$/;

/** Whether all that is known of a value is that it is used like a JavaScript string, as in `name.trim()`. */
function isUsedAsString({ declared, fields = {}, items, values }: Shape): boolean {
  const uses = Object.entries(fields);
  return (
    !(declared || items || values) &&
    uses.every(([name]) => name in String.prototype) &&
    uses.some(([name, { returns }]) => returns && STRING_METHOD.test(name))
  );
}

function typeOf(shape: Shape): Shape["type"] {
  const { type, fields, items, values, returns } = shape;
  // A template cannot call those methods. With a string the render says so, and what to write instead.
  if (isUsedAsString(shape)) return "string";
  if (type !== "any") return type;
  return returns ? "function" : fields || values ? "object" : items ? "array" : "string";
}

function sampleObject(
  { fields = {}, values }: Shape,
  position: number,
  inSchema: boolean,
): Record<string, unknown> {
  const entries = Object.entries(fields)
    // A schema may refuse null where a recursion can end by leaving the field out.
    .filter(([, field]) => !(field.recursive && field.declared && !field.required))
    .map(([name, field]) => [name, sample(field, name, position, inSchema)]);
  // A computed key's own sample is "key".
  if (values && !values.recursive) entries.push(["key", sample(values, "value", position, inSchema)]);
  return Object.fromEntries(entries);
}

function sample(shape: Shape, name: string, position: number, isPartOfSchema: boolean): unknown {
  const inSchema = isPartOfSchema || shape.schema !== undefined;
  // A header's `date` takes text, which JSON can hold. A schema's does not.
  if (inSchema && shape.type === "date") return new Date(INSTANT);
  // JSON Schema flattens the Dates and Sets inside a default, so the schema might refuse that one.
  const isFlattened = inSchema && typeof shape.default === "object";
  if (shape.default != null && !isFlattened) return shape.default;
  const choices = shape.enum ?? (shape.fields || shape.items ? undefined : shape.examples);
  if (choices) return choices[position % choices.length];
  if (shape.recursive) return shape.declared && shape.type === "array" ? [] : null;
  switch (typeOf(shape)) {
    case "number":
    case "integer":
      return 3;
    case "boolean":
      return true;
    case "date":
      return INSTANT;
    case "object":
      return sampleObject(shape, position, inSchema);
    case "function":
      return () => (shape.returns ? sample(shape.returns, name, position, inSchema) : "");
    case "array": {
      const items = itemsOf(shape) ?? ANY;
      if (items.recursive) return [];
      return Array.from({ length: ITEMS }, (_, index) => sample(items, name, index, inSchema));
    }
    default:
      return `[${name}]`;
  }
}

/** A placeholder for one value. `position` is its index in a list, by which the choices take turns. */
export function sampleOf(shape: Shape, name: string, position = 0): unknown {
  return sample(shape, name, position, false);
}

/** Placeholder values for all the inputs of a shape from `inspect`, optional ones too, so that a prompt renders. */
export function sampleInputs(shape: Shape): Record<string, unknown> {
  return sampleObject(shape, 0, shape.schema !== undefined);
}
