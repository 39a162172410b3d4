// What the type of one call's inputs is made of, and what shows on hover.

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

function plainNumbers(_: string, value: unknown): unknown {
  return typeof value === "bigint" ? Number(value) : value;
}

function defaultNote(shape: Shape): string | undefined {
  return shape.default == null ? undefined : `Default: ${JSON.stringify(shape.default, plainNumbers)}`;
}

/** `all` has the inputs of both of the name's templates, any of which a call may be given. */
export function membersOf({ templates, inputs }: CallInputs, all: CallInputs, roots: RootPaths): Members {
  const schemas = [...new Set(templates.flatMap((template) => template.inputs.schema ?? []))];
  // A template with a schema reads what that puts out, which says nothing of what the caller gives.
  const typed = schemas.length === 0 ? inputs : templates.find((each) => !each.inputs.schema)?.inputs;
  const fields = typed?.fields ?? {};
  const notes = (name: string, shape: Shape): string[] => {
    const reader = [...templates, ...all.templates].find((template) =>
      Object.hasOwn(template.inputs.fields ?? {}, name),
    );
    return reader
      ? documentation([shape.description?.trim(), defaultNote(shape), linkTo(reader.file, roots)])
      : [];
  };
  const others = Object.entries(all.inputs.fields ?? {}).filter(([name]) => !Object.hasOwn(fields, name));
  return {
    schemas: schemas.map((name) => fromConfig("SchemaInputs", [quoted(name)])),
    hasSchemaLine: Object.values(fields).some(({ schema }) => schema !== undefined),
    lines: [
      ...Object.entries(fields).flatMap(([name, shape]) => [
        ...notes(name, shape),
        `${member(name, shape)};`,
      ]),
      ...others.flatMap(([name, shape]) => [...notes(name, shape), `${typeKey(name)}?: unknown;`]),
      ...(inputs.open ? ["[other: string]: any;"] : []),
    ],
  };
}
