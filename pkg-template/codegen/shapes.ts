// From a `Shape` to a TypeScript type. Only what is `required` or `declared` constrains; the rest is for completions.

import type { Shape } from "../tools/types.js";
import { docComment, quoted, typeKey } from "./literals.js";

/** Source text, and whether some value other than `undefined` would not fit it. */
interface Type {
  text: string;
  constrains: boolean;
}

const VALUE: Type = { text: "Input.Value", constrains: false };

/** In a template a Date is its ISO string, and a BigInt is a number. */
const SCALARS: Partial<Record<Shape["type"], string>> = {
  string: "string | Date",
  number: "number | bigint",
  integer: "number | bigint",
  boolean: "boolean",
};

function literal(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "number" && !Number.isFinite(value)) return "number";
  return typeof value === "object" && value !== null ? "object" : String(value);
}

/** For a place where `undefined` may render too. */
function loose(type: Type): string {
  return type === VALUE ? "unknown" : type.constrains ? type.text : `${type.text} | undefined`;
}

function property(name: string, shape: Shape, type: Type): string {
  if (shape.required) return `${typeKey(name)}: ${type.text}`;
  return `${typeKey(name)}?: ${type.constrains ? `${type.text} | undefined` : loose(type)}`;
}

function fieldsType({ fields = {} }: Shape): Type | undefined {
  const members = Object.entries(fields).map(([name, shape]) => ({ name, shape, type: usedType(shape) }));
  if (members.length === 0) return undefined;
  return {
    text: `Input.Fields<{ ${members.map(({ name, shape, type }) => property(name, shape, type)).join("; ")} }>`,
    constrains: members.some(({ shape, type }) => shape.required || type.constrains),
  };
}

/** The type that wraps a part which is looped over or returned. It constrains only if that always happens. */
function around(wrapper: string, part: Shape | undefined): Type | undefined {
  const type = part ? usedType(part) : VALUE;
  if (!part || type === VALUE) return undefined;
  return { text: `${wrapper}<${loose(type)}>`, constrains: part.required && type.constrains };
}

function callableType({ returns }: Shape): Type | undefined {
  if (!returns) return undefined;
  return { text: `Input.Callable<${loose(usedType(returns))}>`, constrains: returns.required };
}

/** What the templates' use of a value asks of it. Of several uses one is enough, since no object literal has two. */
function usedType(shape: Shape): Type {
  const uses = [around("Input.Loop", shape.items), callableType(shape), fieldsType(shape)];
  const use = uses.find((use) => use?.constrains) ?? uses.find((use) => use !== undefined);
  if (!use) return VALUE;
  if (!use.constrains) return { text: `Input.Likely<${use.text}>`, constrains: false };
  return shape.guarded ? { text: `${use.text} | Input.Blank`, constrains: true } : use;
}

/** What the front matter admits, narrowed by the use. */
function declaredText(shape: Shape): string | undefined {
  if (shape.enum) return [...new Set(shape.enum.map(literal))].join(" | ");
  if (shape.type === "array") {
    const list = around("Input.List", shape.items);
    return list?.constrains ? list.text : "Input.List<unknown>";
  }
  if (shape.type === "object") {
    const fields = fieldsType(shape);
    if (!fields) return "object";
    if (!fields.constrains) return `${fields.text} | object`;
    return shape.guarded ? `${fields.text} | Input.EmptyObject` : fields.text;
  }
  return SCALARS[shape.type];
}

function inputType(shape: Shape): Type {
  if (!shape.declared) return usedType(shape);
  const used = usedType(shape);
  const text = declaredText(shape) ?? (used.constrains ? used.text : undefined);
  // A declared input that is null counts as left out.
  if (text === undefined) return shape.required ? { text: "NonNullable<unknown>", constrains: true } : used;
  return { text: shape.required ? text : `${text} | null`, constrains: true };
}

function documentation(shape: Shape): string[] {
  const notes = [shape.description?.trim()];
  if (shape.default != null) notes.push(`Default: ${JSON.stringify(shape.default, plainNumbers)}`);
  const text = notes.filter(Boolean).join("\n\n");
  return text === "" ? [] : docComment(text);
}

function plainNumbers(_: string, value: unknown): unknown {
  return typeof value === "bigint" ? Number(value) : value;
}

/** The lines that declare a call's inputs. Those that only `all` has, the name's other template reads. */
export function inputMembers(own: Shape, all: Shape): string[] {
  const fields = own.fields ?? {};
  const unread = Object.keys(all.fields ?? {}).filter((name) => !Object.hasOwn(fields, name));
  return [
    ...Object.entries(fields).flatMap(([name, shape]) => [
      ...documentation(shape),
      `${property(name, shape, inputType(shape))};`,
    ]),
    ...unread.map((name) => `${typeKey(name)}?: unknown;`),
    ...(own.open ? ["[other: string]: any;"] : []),
  ];
}
