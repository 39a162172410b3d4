// The paths that a config's code can read, as far as its source spells them out.
//
// Running the code does not tell: it may read a file only for inputs that no example has.

import type { AnyNode, CallExpression, Function as FunctionNode, NewExpression } from "acorn";
import { candidates } from "../../node/config/candidates.js";
import { isRuntimeModule } from "../../node/config/packages.js";
import { namesIn, type ConfigSources, type Part, type Source } from "../../node/config/sources.js";
import { ANY, isFull } from "./path-patterns.js";
import { concatenated, joined, ownPlace, pathFrom, UNKNOWN, type Texts } from "./path-texts.js";

type Call = CallExpression | NewExpression;

interface Scope {
  source: Source;
  /** The variables of the functions that the code is in. */
  locals: Map<string, Texts>;
}

/** Functions of Node, Deno and fs-extra whose first argument is a path to read. */
const READS_PATH =
  /^(read(File|TextFile|J[Ss][Oo][Nn]|[dD]ir)(Sync)?|(open|opendir|exists|l?stat|access|Database)Sync|createReadStream)$/;
/** These may read any file, whatever their arguments. */
const READS_ANYTHING = /^(exec|execFile|spawn|glob)Sync$/;

const URL_AS_TEXT = /^(href|pathname)$/;

function isReader(name: string): boolean {
  return READS_PATH.test(name) || READS_ANYTHING.test(name);
}

function isNode(value: unknown): value is AnyNode {
  return typeof (value as AnyNode | null)?.type === "string";
}

function isFunction(node: AnyNode | null | undefined): node is AnyNode & FunctionNode {
  return node?.type.includes("Function") ?? false;
}

function valueOf({ node }: Part): AnyNode | null | undefined {
  return node?.type === "VariableDeclarator" && node.id.type === "Identifier" ? node.init : node;
}

function isConstant({ source, node }: Part): boolean {
  return source.statements
    .map((statement) => ("declaration" in statement ? statement.declaration : statement))
    .some(
      (it) =>
        it?.type === "VariableDeclaration" && it.kind === "const" && it.declarations.includes(node as never),
    );
}

/** Walks every branch of the code, follows texts through variables and helpers, and notes those that are read. */
class Walk {
  readonly paths = new Set<string>();
  readonly #sources: ConfigSources;
  /** By part and arguments. An entry is unknown while it is being worked out. */
  readonly #results = new Map<object, Map<string, Texts>>();
  readonly #running = new Set<object>();

  constructor(sources: ConfigSources) {
    this.#sources = sources;
  }

  /** The value of a top-level part, or with `given`, what it returns when it is called with those. */
  part(part: Part, given?: readonly Texts[]): Texts {
    const id = part.node ?? part.source;
    // The arguments of a recursion could grow for ever.
    if (given && this.#running.has(id)) return this.part(part);
    const [results, key] = [this.#results.get(id) ?? new Map<string, Texts>(), JSON.stringify(given ?? null)];
    if (!results.has(key)) {
      this.#results.set(id, results.set(key, UNKNOWN));
      this.#running.add(id);
      results.set(key, this.#evaluate(part, given));
      this.#running.delete(id);
    }
    return results.get(key)!;
  }

  #evaluate(part: Part, given?: readonly Texts[]): Texts {
    const { source, node } = part;
    const scope: Scope = { source, locals: new Map() };
    if (!node) return this.#module(scope);
    const value = valueOf(part);
    if (!value || value.type === "ImportSpecifier") return UNKNOWN;
    const texts =
      given && isFunction(value) ? this.#function(value, scope, given) : this.#value(value, scope);
    const isSettled = node.type !== "VariableDeclarator" || isConstant(part);
    return isSettled && isFunction(value) === Boolean(given) ? texts : UNKNOWN;
  }

  #module({ source }: Scope): Texts {
    const isUnparsed = source.statements.length === 0 && !source.file.endsWith(".json");
    if (isUnparsed && source.text.split(/\W+/).some(isReader)) this.paths.add(ANY);
    for (const node of source.statements) if (node.type !== "ImportDeclaration") this.part({ source, node });
    for (const part of this.#sources.reexports(source)) this.part(part);
    return UNKNOWN;
  }

  /** Any branch of a function may assign to a variable, so its texts are all that it was given so far. */
  #assign(target: AnyNode, texts: Texts, { locals }: Scope): Texts {
    for (const name of namesIn(target)) {
      locals.set(name, [...(locals.get(name) ?? []), ...(target.type === "Identifier" ? texts : UNKNOWN)]);
    }
    return texts;
  }

  #function({ params, body }: FunctionNode, outer: Scope, given: readonly Texts[] = []): Texts {
    const scope = { ...outer, locals: new Map(outer.locals) };
    params.forEach((parameter, index) => {
      if (parameter.type === "AssignmentPattern") this.#value(parameter.right, outer);
      const target = parameter.type === "AssignmentPattern" ? parameter.left : parameter;
      for (const name of namesIn(target)) scope.locals.delete(name);
      // A rest parameter is of use only when it is spread into a path.
      if (target.type === "RestElement") this.#assign(target.argument, joined(given.slice(index)), scope);
      else this.#assign(target, given[index] ?? UNKNOWN, scope);
    });
    const [only] = body.type === "BlockStatement" && body.body.length === 1 ? body.body : [];
    return this.#value(only?.type === "ReturnStatement" && only.argument ? only.argument : body, scope);
  }

  #value(node: AnyNode, scope: Scope): Texts {
    const of = (child: AnyNode): Texts => this.#value(child, scope);
    const place = ownPlace(node, scope.source);
    if (place) return place;
    if (isFunction(node)) {
      this.#function(node, scope);
      return UNKNOWN;
    }
    switch (node.type) {
      case "Literal":
        return [String(node.value)];
      case "TemplateLiteral":
        return concatenated(
          node.quasis.flatMap(({ value, tail }, index) => [
            [value.cooked ?? ANY],
            tail ? [""] : of(node.expressions[index]!),
          ]),
        );
      case "BinaryExpression":
        if (node.operator !== "+") break;
        return concatenated([of(node.left), of(node.right)]);
      case "ConditionalExpression":
        of(node.test);
        return [...of(node.consequent), ...of(node.alternate)];
      case "VariableDeclarator":
        if (node.id.type !== "Identifier") of(node.id);
        return this.#assign(node.id, node.init ? of(node.init) : UNKNOWN, scope);
      case "AssignmentExpression":
        of(node.right);
        if (node.left.type === "MemberExpression") return of(node.left);
        return this.#assign(node.left, UNKNOWN, scope);
      case "CallExpression":
      case "NewExpression":
        return this.#call(node, scope);
      case "ImportExpression":
        return this.#load(of(node.source), scope);
      case "ObjectPattern":
        for (const property of node.properties) {
          if (property.type === "Property" && !property.shorthand) this.#noteEscape(property.key, scope);
        }
        return UNKNOWN;
      case "Identifier":
        this.#noteEscape(node, scope);
        return this.#variable(node.name, scope);
      case "MemberExpression":
        if (URL_AS_TEXT.test(this.#nameOf(node, scope)) && node.object.type === "NewExpression")
          return of(node.object);
        this.#noteEscape(node, scope);
    }
    for (const [field, child] of Object.entries(node)) {
      const isName = (field === "key" || field === "property") && !Reflect.get(node, "computed");
      if (!isName) [child].flat().filter(isNode).forEach(of);
    }
    return UNKNOWN;
  }

  /** A reader that is passed on, or gets another name, can be called with anything. */
  #noteEscape(node: AnyNode, scope: Scope): void {
    if (isReader(this.#nameOf(node, scope))) this.paths.add(ANY);
  }

  #variable(name: string, scope: Scope, given?: readonly Texts[]): Texts {
    const local = scope.locals.get(name);
    if (local) return given ? UNKNOWN : local;
    const [only, ...others] = this.#sources.binding(scope.source, name).map((part) => this.part(part, given));
    return only && others.length === 0 ? only : UNKNOWN;
  }

  /** For a variable that comes from a package or the runtime: its name there, if it has one, and the module's. */
  #importOf(node: AnyNode, { source, locals }: Scope): { name?: string; module: string } | undefined {
    if (node.type === "MemberExpression") return this.#importOf(node.object, { source, locals });
    if (node.type !== "Identifier" || locals.has(node.name)) return undefined;
    const [taken, module] = this.#sources.binding(source, node.name).map((part) => part.node);
    if (module?.type !== "Literal") return undefined;
    const name = taken?.type === "ImportSpecifier" ? namesIn(taken.imported)[0] : undefined;
    return { ...(name && { name }), module: String(module.value) };
  }

  /** The project's own functions have none, since their code says what they do. */
  #nameOf(node: AnyNode, scope: Scope): string {
    if (node.type === "MemberExpression") return namesIn(node.property).join();
    if (node.type !== "Identifier") return "";
    const [own] = this.#sources.binding(scope.source, node.name);
    if (isFunction(own && valueOf(own))) return "";
    return this.#importOf(node, scope)?.name ?? node.name;
  }

  /** A module that has loaded with the config is compared as code. */
  #load(specifiers: Texts, { source }: Scope): Texts {
    for (const specifier of specifiers) {
      const meant = candidates(specifier, source.file);
      if (this.#sources.all.some(({ file }) => meant.includes(file))) continue;
      if (specifier.startsWith(".")) this.paths.add(`${source.file}/../${specifier}`);
      else if (isFull(specifier) || specifier.startsWith(ANY)) this.paths.add(specifier);
    }
    return UNKNOWN;
  }

  #call({ callee, arguments: values }: Call, scope: Scope): Texts {
    const isPath = this.#isPathFunction(callee, scope);
    const given = values.map((value) =>
      this.#value(isPath && value.type === "SpreadElement" ? value.argument : value, scope),
    );
    const [name, module] = [this.#nameOf(callee, scope), this.#importOf(callee, scope)?.module];
    const [first = UNKNOWN] = given;
    if (name === "require") return this.#load(first, scope);
    if (isReader(name)) {
      for (const path of READS_PATH.test(name) ? first : UNKNOWN) this.paths.add(path);
    } else if (module !== undefined && !isRuntimeModule(module)) {
      // What a package does is out of sight, so it may read whatever looks like a path.
      for (const text of given.flat()) if (/\w[./]\w/.test(text)) this.paths.add(text);
    }
    const path = isPath && pathFrom(name, given);
    if (path) return path;
    if (callee.type === "Identifier") {
      const isSpread = values.some(({ type }) => type === "SpreadElement");
      return this.#variable(callee.name, scope, isSpread ? [] : given);
    }
    this.#value(callee.type === "MemberExpression" && !callee.computed ? callee.object : callee, scope);
    return UNKNOWN;
  }

  /** A list has a `join` too, and so may the project. */
  #isPathFunction(callee: AnyNode, scope: Scope): boolean {
    const [root = ""] = namesIn(callee);
    const isRequired = ({ source, node }: Part): boolean =>
      /require\(["'](node:)?(path|url)["']\)$/.test(source.text.slice(node?.start, node?.end));
    const isImported = /^(node:)?(path|url)\b/.test(this.#importOf(callee, scope)?.module ?? "");
    return root === "URL" || isImported || this.#sources.binding(scope.source, root).some(isRequired);
  }
}

/** Each path that these parts, or the code that they reach, can read. A relative one starts at the working folder. */
export function pathsReadBy(sources: ConfigSources, parts: readonly Part[]): string[] {
  const walk = new Walk(sources);
  for (const part of parts) walk.part(part);
  return [...walk.paths];
}
