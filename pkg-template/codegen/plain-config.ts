// Whether a config's options are plain data. Only the source can tell: `process.env.KEY` and `Date.now()` have plain
// values too, and those must not end up in a committed file.

import { parse, type AnyNode, type Program } from "acorn";

/** Only the tools read these, so they may be computed. */
const TOOL_KEYS: readonly unknown[] = ["roots", "out"];

/** The words of a piece of source, which include every name that it uses. */
export function wordsOf(source: string): Set<string> {
  return new Set(source.match(/[\p{ID_Continue}$]+/gu));
}

function keyOf(node: AnyNode): unknown {
  if (node.type !== "Property" || node.computed) return undefined;
  if (node.key.type === "Identifier") return node.key.name;
  return node.key.type === "Literal" ? node.key.value : undefined;
}

class PlainReader {
  readonly #source: string;
  /** The local names of promptree's `defineConfig`. */
  readonly #wrappers = new Set<string>();
  readonly #constants = new Map<string, AnyNode>();
  /** The constants that the options are made of. */
  readonly #used = new Set<string>();
  /** Code that runs but is no part of the options. */
  readonly #aside: AnyNode[] = [];
  #exported: AnyNode | undefined;

  constructor(source: string) {
    this.#source = source;
  }

  isPlain({ body }: Program): boolean {
    if (!body.every((statement) => this.#take(statement))) return false;
    if (!this.#exported || !this.#isData(this.#exported, true)) return false;
    const unused = [...this.#constants].filter(([name]) => !this.#used.has(name)).map(([, value]) => value);
    // Code that names a part of the options could change it.
    const words = wordsOf([...this.#aside, ...unused].map((node) => this.#textOf(node)).join(" "));
    return [...this.#used].every((name) => !words.has(name));
  }

  #textOf({ start, end }: AnyNode): string {
    return this.#source.slice(start, end);
  }

  /** Notes what a top-level statement declares. False if it does more than declare. */
  #take(node: AnyNode): boolean {
    switch (node.type) {
      case "EmptyStatement":
        return true;
      case "ImportDeclaration":
        for (const specifier of node.source.value === "promptree" ? node.specifiers : []) {
          if (/^defineConfig\b/.test(this.#textOf(specifier))) this.#wrappers.add(specifier.local.name);
        }
        return node.specifiers.length > 0;
      case "VariableDeclaration":
        return node.kind === "const" && node.declarations.every((each) => this.#take(each));
      case "VariableDeclarator":
        if (node.id.type === "Identifier" && node.init) this.#constants.set(node.id.name, node.init);
        else this.#aside.push(node);
        return true;
      case "ExportDefaultDeclaration":
        this.#exported = node.declaration;
        return true;
      case "ExpressionStatement":
        return node.directive !== undefined || this.#take(node.expression);
      case "AssignmentExpression":
        if (this.#exported || this.#textOf(node.left) !== "module.exports") return false;
        this.#exported = node.right;
        return true;
      default:
        return false;
    }
  }

  /** `isConfig` is true for the config object itself, and false for the values in it. */
  #isData(node: AnyNode, isConfig = false): boolean {
    switch (node.type) {
      case "Literal":
        return node.regex === undefined;
      case "TemplateLiteral":
        return node.expressions.every((each) => this.#isData(each));
      case "UnaryExpression":
        return node.operator === "-" && this.#isData(node.argument);
      case "BinaryExpression":
        return this.#isData(node.left) && this.#isData(node.right);
      case "ArrayExpression":
        return node.elements.every((each) => each !== null && this.#isData(each));
      case "ObjectExpression":
        return node.properties.every((each) => this.#isData(each, isConfig));
      case "SpreadElement":
        return this.#isData(node.argument, isConfig);
      case "Property": {
        const key = keyOf(node);
        if (!isConfig || !TOOL_KEYS.includes(key))
          return key !== undefined && key !== "__proto__" && this.#isData(node.value);
        this.#aside.push(node.value);
        return true;
      }
      case "Identifier": {
        const value = this.#constants.get(node.name);
        if (!value) return node.name === "undefined" || node.name === "Infinity";
        this.#used.add(node.name);
        // A constant is declared before its use, so this ends.
        return value.end <= node.start && this.#isData(value, isConfig);
      }
      case "CallExpression":
        return (
          this.#wrappers.has(this.#textOf(node.callee)) &&
          node.arguments.every((each) => this.#isData(each, isConfig))
        );
      default:
        return false;
    }
  }
}

/** Whether this JavaScript exports the same options wherever and whenever it runs, with no function among them. */
export function isPlainConfig(source: string): boolean {
  let program: Program;
  try {
    program = parse(source, { ecmaVersion: "latest", sourceType: "module" });
  } catch {
    // The config has loaded, so this is syntax newer than the parser, which data has no need of.
    return false;
  }
  return new PlainReader(source).isPlain(program);
}
