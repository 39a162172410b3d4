// The source of a config and of the project files that it imports, for finding where an option is written.

import { realpathSync } from "node:fs";
import type { AnyNode } from "acorn";
import { keyOf, statementsOf } from "../../codegen/config-source.js";
import { stripTypes } from "../../codegen/strip-types.js";
import { readText } from "../files.js";
import { isFile, isTypeScript } from "./candidates.js";
import { isRuntimeModule } from "./packages.js";
import { resolveImport } from "./resolve.js";

export interface Source {
  file: string;
  /** Without types, but with every line in its place. */
  text: string;
  /** None for JSON, or for syntax that the parser lacks. */
  statements: AnyNode[];
}

/** A node in a file's syntax tree. Without `node`, it is the whole file. */
export interface Part {
  source: Source;
  node?: AnyNode;
}

/** The keys that lead into a value. */
export type KeyPath = readonly string[];

function readSource(file: string): Source {
  const written = readText(file);
  try {
    const text = isTypeScript(file) ? stripTypes(written) : written;
    return { file, text, statements: file.endsWith(".json") ? [] : statementsOf(text) };
  } catch {
    return { file, text: written, statements: [] };
  }
}

function nameOf(node: AnyNode): string {
  return node.type === "Identifier" ? node.name : String((node as { value?: unknown }).value);
}

/** The identifiers in a node, apart from those that name a property. */
export function namesIn(node: unknown): string[] {
  if (typeof node !== "object" || node === null) return [];
  const { type, name, computed } = node as Record<string, unknown>;
  if (type === "Identifier") return [String(name)];
  return Object.entries(node).flatMap(([field, child]) =>
    !computed && (field === "key" || field === "property") ? [] : namesIn(child),
  );
}

/** Each variable, function and class that a statement declares. */
function declarationsIn(statement: AnyNode): (AnyNode & { id?: AnyNode | null })[] {
  const node = "declaration" in statement ? statement.declaration : statement;
  if (node?.type === "VariableDeclaration") return node.declarations;
  return node?.type === "FunctionDeclaration" || node?.type === "ClassDeclaration" ? [node] : [];
}

/** Without types, an enum is an empty variable and a call that fills it. This names the variable of such a call. */
export function enumFilledBy({ text }: Source, statement: AnyNode): string | undefined {
  if (statement.type !== "ExpressionStatement") return undefined;
  return /\)\(([\w$]+) \|\| \(\1 = \{\}\)\);$/.exec(text.slice(statement.start, statement.end))?.[1];
}

/** Each method follows a path as far as the source spells it out, and gives the parts at which it stops. */
export class ConfigSources {
  readonly #sources: Map<string, Source>;
  /** The exports that are being looked for, since modules may re-export each other. */
  readonly #pending = new Set<string>();

  /** @param files The config, and then the files that it imports. */
  constructor(files: readonly string[]) {
    const paths = new Set(files.filter(isFile).map((file) => realpathSync(file)));
    this.#sources = new Map([...paths].map((file) => [file, readSource(file)]));
  }

  get all(): Source[] {
    return [...this.#sources.values()];
  }

  /** Where an option is written. */
  option(path: KeyPath): Part[] {
    return this.#exported(this.all[0]!, ["default", ...path]);
  }

  /** Where a file's top-level name gets its value. */
  binding(source: Source, name: string, path: KeyPath = []): Part[] {
    return source.statements.flatMap((statement) => {
      if (statement.type === "ImportDeclaration") {
        const node = statement.specifiers.find(({ local }) => local.name === name);
        if (!node) return [];
        const imported = node.type === "ImportSpecifier" ? nameOf(node.imported) : "default";
        const fullPath = node.type === "ImportNamespaceSpecifier" ? path : [imported, ...path];
        return this.#imported(source, statement.source, fullPath, node);
      }
      if (enumFilledBy(source, statement) === name) return { source, node: statement };
      return declarationsIn(statement)
        .filter(({ id }) => namesIn(id).includes(name))
        .flatMap((node) =>
          path.length > 0 && node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init
            ? this.#value(source, node.init, path)
            : { source, node },
        );
    });
  }

  /** All that a file exports from other modules. */
  reexports(source: Source): Part[] {
    return source.statements.flatMap((statement) =>
      statement.type !== "ImportDeclaration" && "source" in statement && statement.source
        ? this.#imported(source, statement.source, [], statement)
        : [],
    );
  }

  /** For an installed package, the parts are the import's own: what it takes, and from where. */
  #imported(source: Source, specifier: AnyNode, path: KeyPath, taken: AnyNode): Part[] {
    const target = this.target(nameOf(specifier), source);
    if (!target) return [taken, specifier].map((node) => ({ source, node }));
    const key = JSON.stringify([target.file, path[0]]);
    if (this.#pending.has(key)) return [];
    this.#pending.add(key);
    const parts = this.#exported(target, path);
    this.#pending.delete(key);
    return parts;
  }

  /** The project file that a source means by a specifier. */
  target(specifier: string, { file }: Source): Source | undefined {
    if (isRuntimeModule(specifier)) return undefined;
    return this.#sources.get(resolveImport(specifier, file, "import") ?? "");
  }

  #exported(source: Source, [name, ...path]: KeyPath): Part[] {
    const isModule = source.statements.some(({ type }) => type.startsWith("Export"));
    if (name === undefined || !isModule) return [{ source }];
    return source.statements.flatMap((statement) => {
      switch (statement.type) {
        case "ExportDefaultDeclaration":
          return name === "default" ? this.#value(source, statement.declaration, path) : [];
        case "ExportAllDeclaration":
          if (!statement.exported)
            return this.#imported(source, statement.source, [name, ...path], statement);
          return nameOf(statement.exported) === name
            ? this.#imported(source, statement.source, path, statement)
            : [];
        case "ExportNamedDeclaration": {
          const node = statement.specifiers.find(({ exported }) => nameOf(exported) === name);
          if (node && statement.source)
            return this.#imported(source, statement.source, [nameOf(node.local), ...path], node);
          if (node) return this.binding(source, nameOf(node.local), path);
          const declares = declarationsIn(statement).some(({ id }) => namesIn(id).includes(name));
          return declares ? this.binding(source, name, path) : [];
        }
        default:
          return [];
      }
    });
  }

  #value(source: Source, node: AnyNode, path: KeyPath): Part[] {
    const [key, ...rest] = path;
    if (key === undefined) return [{ source, node }];
    if (node.type === "Identifier") return this.binding(source, node.name, path);
    if (node.type === "CallExpression" && namesIn(node.callee).join() === "defineConfig")
      return node.arguments.flatMap((argument) => this.#value(source, argument, path));
    if (node.type !== "ObjectExpression") return [{ source, node }];
    return node.properties.flatMap((property) => {
      if (property.type === "SpreadElement") return this.#value(source, property.argument, path);
      if (!property.computed && String(keyOf(property)) !== key) return [];
      return property.computed || rest.length === 0
        ? { source, node: property }
        : this.#value(source, property.value, rest);
    });
  }
}
