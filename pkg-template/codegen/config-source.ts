// What a config's source says about its options. Only the source can tell whether they are plain data:
// `process.env.KEY` and `Date.now()` have plain values too, and those must not end up in a committed file.

import { parse, type AnyNode } from "acorn";
import { wordsOf } from "./names.js";

/** Only the tools read these, so the module needs neither them nor the code that works them out. */
const TOOL_KEYS: readonly unknown[] = ["roots", "out"];

export function keyOf(node: AnyNode): unknown {
  if (node.type !== "Property" || node.computed) return undefined;
  if (node.key.type === "Identifier") return node.key.name;
  return node.key.type === "Literal" ? node.key.value : undefined;
}

export function statementsOf(javaScript: string): AnyNode[] {
  try {
    return parse(javaScript, { ecmaVersion: "latest", sourceType: "module" }).body;
  } catch {
    // The config has loaded, so this is syntax that the parser lacks, which data has no need of.
    return [];
  }
}

/** The source without a property or statement, if that is there once, and whole: no type follows it. */
function without(source: string, text: string): string {
  const [before = "", after, ...more] = source.split(text);
  if (after === undefined || more.length > 0) return source;
  if (!text.endsWith(";") && !/^(\s*[,}]|\n(?!\s*\/))/.test(after)) return source;
  const rest = after.replace(/^\s*,/, "");
  return (rest.startsWith("\n") ? before.replace(/\n[ \t]*$/, "") : before) + rest;
}

export class ConfigSource {
  readonly #javaScript: string;
  readonly #statements: AnyNode[];
  /** The local names of promptree's `defineConfig`. */
  readonly #wrappers = new Set<string>();
  readonly #constants = new Map<string, AnyNode>();
  #exported: AnyNode | undefined;
  /** Whether a top-level statement does more than import, declare a constant by name, or export the config. */
  #acts = false;

  constructor(javaScript: string) {
    this.#javaScript = javaScript;
    this.#statements = statementsOf(javaScript);
    for (const statement of this.#statements) this.#note(statement);
  }

  get exported(): AnyNode | undefined {
    return this.#exported;
  }

  /** Whether the options are the same wherever and whenever it runs, with no function among them. */
  isPlain(): boolean {
    const properties = this.#properties();
    if (this.#acts || !properties) return false;
    const used = new Set<string>();
    const paths = properties.filter((each) => TOOL_KEYS.includes(keyOf(each)));
    if (!properties.every((each) => paths.includes(each) || this.#isData(each, used))) return false;
    // Other code that names a part of the options could change it.
    this.resolved(this.#exported, used);
    const others = [...this.#constants].filter(([name]) => !used.has(name)).map(([, value]) => value);
    const words = wordsOf([...paths, ...others].map((node) => this.#textOf(node)).join(" "));
    return [...used].every((name) => !words.has(name));
  }

  /**
   * `source` without `roots` and `out`, which often start from `import.meta`, nor the constants that only they use.
   * It may still have its types, so each piece is found by its text.
   */
  withoutToolKeys(source: string): string {
    let rest = source;
    for (const property of this.#properties() ?? []) {
      const key = keyOf(property);
      if (TOOL_KEYS.includes(key) && !source.includes(`.${key}`))
        rest = without(rest, this.#textOf(property));
    }
    for (const statement of [...this.#statements].reverse()) {
      if (statement.type !== "VariableDeclaration") continue;
      const names = statement.declarations.flatMap(({ id }) => [...wordsOf(this.#textOf(id))]);
      const isUsedIn = (text: string): boolean => {
        const words = wordsOf(without(text, this.#textOf(statement)));
        return names.some((name) => words.has(name));
      };
      if (isUsedIn(source) && !isUsedIn(rest)) rest = without(rest, this.#textOf(statement));
    }
    return rest;
  }

  #textOf({ start, end }: AnyNode): string {
    return this.#javaScript.slice(start, end);
  }

  #note(node: AnyNode): void {
    if (node.type === "ImportDeclaration" && node.specifiers.length > 0) {
      for (const specifier of node.source.value === "promptree" ? node.specifiers : []) {
        if (/^defineConfig\b/.test(this.#textOf(specifier))) this.#wrappers.add(specifier.local.name);
      }
    } else if (node.type === "VariableDeclaration" && node.kind === "const") {
      for (const { id, init } of node.declarations) {
        if (id.type === "Identifier" && init) this.#constants.set(id.name, init);
        else this.#acts = true;
      }
    } else if (node.type === "ExportDefaultDeclaration") {
      this.#exported = node.declaration;
    } else if (node.type !== "EmptyStatement" && !("directive" in node)) {
      this.#acts = true;
    }
  }

  /** What is behind any constants and `defineConfig`. The constants' names are added to `used`. */
  resolved(node: AnyNode | undefined, used = new Set<string>()): AnyNode | undefined {
    if (node?.type === "CallExpression" && this.#wrappers.has(this.#textOf(node.callee)))
      return this.resolved(node.arguments[0], used);
    if (node?.type !== "Identifier") return node;
    const value = this.#constants.get(node.name);
    if (!value || value.end > node.start) return node;
    used.add(node.name);
    return this.resolved(value, used);
  }

  #properties(): AnyNode[] | undefined {
    const config = this.resolved(this.#exported);
    return config?.type === "ObjectExpression" ? config.properties : undefined;
  }

  #isData(given: AnyNode | null, used: Set<string>): boolean {
    const node = this.resolved(given ?? undefined, used);
    const all = (parts: readonly (AnyNode | null)[]): boolean =>
      parts.every((part) => this.#isData(part, used));
    switch (node?.type) {
      case "Literal":
        return node.regex === undefined;
      case "Identifier":
        return node.name === "undefined" || node.name === "Infinity";
      case "TemplateLiteral":
        return all(node.expressions);
      case "UnaryExpression":
      case "SpreadElement":
        return all([node.argument]);
      case "BinaryExpression":
        return all([node.left, node.right]);
      case "ArrayExpression":
        return all(node.elements);
      case "ObjectExpression":
        return all(node.properties);
      case "Property":
        return keyOf(node) !== undefined && keyOf(node) !== "__proto__" && all([node.value]);
      default:
        return false;
    }
  }
}
