// What the type of one call's inputs is made of, and what shows on hover.

import { toJson } from "../project/json-values.js";
import type { FileRef, Shape } from "../tools/types.js";
import { docComment, quoted, typeKey } from "./literals.js";
import { fromConfig, member } from "./shapes.js";
import type { CallInputs } from "./signatures.js";

/** For each root, its path from the module's folder, with `/`. Undefined if there is none, as to another drive. */
export type RootPaths = readonly (string | undefined)[];

export interface Members {
  /** The types of the schemas that cover a template's inputs. */
  schemas: string[];
  lines: string[];
  /** Whether a schema decides if one of the lines is required. */
  hasSchemaLine: boolean;
}

function percentEncoded(text: string): string {
  const bytes = [...new TextEncoder().encode(text)];
  return bytes.map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");
}

/** A Markdown link. A `{@link}` would make the compiler parse each of these comments in every build. */
export function linkTo(file: FileRef | undefined, roots: RootPaths): string | undefined {
  const root = file && roots[file.root];
  if (!file || root === undefined) return undefined;
  const label = file.path.replace(/[\\`*[\]<>&~]|(?<![a-z\d])_/gi, "\\$&").replaceAll("\n", " ");
  return `[${label}](${`${root}/${file.path}`.replace(/[^\w./-]+/g, percentEncoded)})`;
}

export function documentation(notes: readonly (string | undefined)[]): string[] {
  const text = notes.filter(Boolean).join("\n\n");
  return text === "" ? [] : docComment(text);
}

function defaultNote(shape: Shape): string | undefined {
  return shape.default == null ? undefined : `Default: ${toJson(shape.default)}`;
}

/** The shapes that each input has in any of these. */
function fieldsOf(inputs: readonly (Shape | undefined)[]): Map<string, Shape[]> {
  const fields = new Map<string, Shape[]>();
  for (const [name, shape] of inputs.flatMap((each) => Object.entries(each?.fields ?? {}))) {
    if (!fields.has(name)) fields.set(name, []);
    fields.get(name)!.push(shape);
  }
  return fields;
}

/** A template with a schema reads what that puts out, which says nothing of what the caller gives. */
function typedInputs({ templates, inputs }: CallInputs): Shape | undefined {
  const plain = templates.filter((template) => template.inputs.schema === undefined);
  return plain.length === templates.length ? inputs : plain[0]?.inputs;
}

/**
 * What is enough for a call under each choice of variants.
 * `all` has the inputs of both of the name's templates, any of which a call may be given.
 */
export function membersOf(
  choices: readonly CallInputs[],
  all: readonly CallInputs[],
  roots: RootPaths,
): Members {
  const templates = choices.flatMap((choice) => choice.templates);
  const readers = [...templates, ...all.flatMap((choice) => choice.templates)];
  const schemas = [...new Set(templates.flatMap((template) => template.inputs.schema ?? []))];
  const fields = [...fieldsOf(choices.map(typedInputs))];
  const notes = (name: string, shape: Shape): string[] => {
    const reader = readers.find((template) => Object.hasOwn(template.inputs.fields ?? {}, name));
    return reader
      ? documentation([shape.description?.trim(), defaultNote(shape), linkTo(reader.file, roots)])
      : [];
  };
  const others = fieldsOf(all.map(({ inputs }) => inputs));
  for (const [name] of fields) others.delete(name);
  return {
    schemas: schemas.map((name) => fromConfig("SchemaInputs", [quoted(name)])),
    hasSchemaLine: fields.some(([, shapes]) => shapes.some(({ schema }) => schema !== undefined)),
    lines: [
      ...fields.flatMap(([name, shapes]) => [...notes(name, shapes[0]!), `${member(name, shapes)};`]),
      ...[...others].flatMap(([name, shapes]) => [...notes(name, shapes[0]!), `${typeKey(name)}?: unknown;`]),
      ...(choices.some(({ inputs }) => inputs.open) ? ["[other: string]: any;"] : []),
    ],
  };
}
