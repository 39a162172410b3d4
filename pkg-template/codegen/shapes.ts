// From a `Shape` to a TypeScript type. Only what is `required`, `declared`, printed or filtered limits a value;
// the rest is for completions.

import type { Shape } from "../tools/types.js";
import { quoted, typeKey } from "./literals.js";

/** Source text, and whether every render that has the value needs it to fit. */
interface Type {
  text: string;
  constrains: boolean;
}

const VALUE: Type = { text: "Input.Value", constrains: false };

/** In a template a Date is its ISO string, and a BigInt is a number. */
const SCALARS: Record<string, string> = {
  string: "string | Date",
  number: "number | bigint",
  integer: "number | bigint",
  boolean: "boolean",
  date: "Input.DateLike",
};

function literal(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "number" && !Number.isFinite(value)) return "number";
  return typeof value === "object" && value !== null ? "object" : String(value);
}

/** For a place where `undefined` may render too. */
function loose(type: Type): string {
  return type === VALUE ? "unknown" : type.constrains ? type.text : `${type.text} | undefined`;
}

function property(name: string, isRequired: boolean, type: Type): string {
  if (isRequired) return `${typeKey(name)}: ${type.text}`;
  return `${typeKey(name)}?: ${type.constrains ? `${type.text} | undefined` : loose(type)}`;
}

function intersection(texts: readonly string[]): string {
  if (texts.length === 1) return texts[0]!;
  return texts.map((text) => (text.includes(" | ") ? `(${text})` : text)).join(" & ");
}

function partsOf({ fields = {}, items }: Shape): Shape[] {
  return [...Object.values(fields), ...(items ? [items] : [])];
}

/** Whether its declaration may hand the template another value than the caller gave. */
function isConverted(shape: Shape): boolean {
  const convertsPart = (part: Shape): boolean => part.default !== undefined || isConverted(part);
  const converts = shape.type === "date" || shape.schema !== undefined;
  return shape.declared && (converts || partsOf(shape).some(convertsPart));
}

function someOf(shape: Shape, test: (part: Shape) => boolean): boolean {
  return test(shape) || [...partsOf(shape), shape.returns].some((part) => part && someOf(part, test));
}

/** Whether its type may refer to `Raw`. */
export function usesRaw(shape: Shape): boolean {
  return someOf(shape, ({ history }) => history === true);
}

/** Whether its type may refer to `Config`. */
export function usesConfig(shape: Shape): boolean {
  return someOf(shape, ({ schema, filters }) => (schema ?? filters) !== undefined);
}

export function fromConfig(type: string, parameters: readonly (string | number)[]): string {
  return `Input.${type}<Config, ${parameters.join(", ")}>`;
}

function filterTexts({ filters = [] }: Shape): string[] {
  return filters.map(({ filter, position, keyword }) =>
    keyword === undefined
      ? fromConfig("Argument", [quoted(filter), position])
      : fromConfig("KeywordArgument", [quoted(filter), position, quoted(keyword)]),
  );
}

/** A member of an object type, without its `;`, that suits each of these shapes. */
export function member(name: string, shapes: readonly Shape[]): string {
  const isRequired = shapes.some(({ required }) => required);
  const types = shapes.map((shape) => typeOf(shape, shape.required));
  const texts = new Set(types.map(({ text }) => text));
  if (types.every((type) => type === VALUE)) return property(name, isRequired, VALUE);
  // `Input.Value` rules out only `undefined`, which a type that constrains does too.
  if (!isRequired || types.some(({ constrains }) => constrains)) texts.delete(VALUE.text);
  return property(name, isRequired, { text: intersection([...texts]), constrains: true });
}

function typeOf(shape: Shape, isRequired: boolean): Type {
  if (!shape.declared) return usedType(shape, isRequired);
  const text = declaredText(shape);
  if (text === undefined) return isRequired ? { text: "NonNullable<unknown>", constrains: true } : VALUE;
  // A header takes null for a value that is left out, but a schema does not.
  return { text: isRequired || shape.omittable ? text : `${text} | null`, constrains: true };
}

function itemType(item: Shape): Type {
  return typeOf(item, !(item.declared && item.guarded));
}

function fieldsType({ fields = {} }: Shape): Type | undefined {
  const members = Object.entries(fields).map(([name, shape]) => {
    const type = typeOf(shape, shape.required);
    return { text: property(name, shape.required, type), constrains: shape.required || type.constrains };
  });
  if (members.length === 0) return undefined;
  return {
    text: `Input.Fields<{ ${members.map(({ text }) => text).join("; ")} }>`,
    constrains: members.some(({ constrains }) => constrains),
  };
}

function loopType({ items }: Shape): Type | undefined {
  const type = items ? itemType(items) : VALUE;
  if (!items || type === VALUE) return undefined;
  const constrains = items.required && type.constrains;
  const loop = constrains && (items.fields ?? items.items ?? items.returns) ? "Loop" : "TextLoop";
  return { text: `Input.${loop}<${loose(type)}>`, constrains };
}

function callableType({ returns }: Shape): Type | undefined {
  if (!returns) return undefined;
  return { text: `Input.Callable<${loose(usedType(returns, true))}>`, constrains: returns.required };
}

/** What looking into a value asks of it. Of several ways one is enough, since no object literal has two. */
function structureOf(shape: Shape): Type | undefined {
  if (shape.history) return { text: "Input.List<Raw>", constrains: true };
  const ways = [loopType(shape), callableType(shape), fieldsType(shape)];
  return ways.find((way) => way?.constrains) ?? ways.find((way) => way !== undefined);
}

/** For a value that some renders do without. Only what is printed or filtered of it can be wrong. */
function occasionalType(shape: Shape, structure: Type | undefined): Type {
  if (shape.printed && !shape.guarded) return { text: "Input.Printable", constrains: false };
  if (!structure) return VALUE;
  const hasLimitedPart = someOf(
    shape,
    (part) => part !== shape && (part.printed ?? part.filters) !== undefined,
  );
  return { text: `Input.${hasLimitedPart ? "Perhaps" : "Likely"}<${structure.text}>`, constrains: false };
}

/** What the templates' use of a value asks of it. */
function usedType(shape: Shape, isRequired: boolean): Type {
  const structure = structureOf(shape);
  const needs = [...(structure?.constrains ? [structure.text] : []), ...filterTexts(shape)];
  if (isRequired && shape.printed) {
    // Null is at fault wherever else it is tested for, and a structure rules out the rest already.
    if (!structure?.constrains) needs.push("Input.Printable");
    return { text: intersection(needs), constrains: true };
  }
  if (needs.length === 0) return occasionalType(shape, structure);
  const blank = shape.guarded ? " | Input.Blank" : shape.history && !isRequired ? " | null" : "";
  return { text: intersection(needs) + blank, constrains: isRequired || (structure?.constrains ?? false) };
}

/** What the front matter admits, narrowed by the use. Undefined if that is anything. */
function declaredText(shape: Shape): string | undefined {
  if (shape.schema !== undefined) return fromConfig("Schema", [quoted(shape.schema)]);
  const own = declaredKind(shape);
  if (own !== undefined) return intersection([own, ...(isConverted(shape) ? [] : filterTexts(shape))]);
  const used = usedType(shape, true);
  return used.constrains ? used.text : undefined;
}

function declaredKind(shape: Shape): string | undefined {
  if (shape.enum) return [...new Set(shape.enum.map(literal))].join(" | ");
  if (shape.type === "array") return declaredList(shape);
  if (shape.type !== "object") return SCALARS[shape.type];
  const fields = fieldsType(shape);
  if (!fields) return "object";
  if (!fields.constrains) return `${fields.text} | object`;
  const mayBeEmpty = shape.guarded && !partsOf(shape).some((field) => field.declared && field.required);
  return mayBeEmpty ? `${fields.text} | Input.EmptyObject` : fields.text;
}

function declaredList({ items, history }: Shape): string {
  const type = items && (items.declared || items.required) ? itemType(items) : VALUE;
  const entries = [...(type.constrains ? [type.text] : []), ...(history ? ["Raw"] : [])];
  return `Input.List<${entries.length > 0 ? intersection(entries) : "unknown"}>`;
}
