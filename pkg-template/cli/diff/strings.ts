// The strings that a config's code writes, with the pieces of a path put together where that is plain to see.
//
// Where a string goes is not followed. One that is not seen to become part of a longer one stands for itself, so a
// folder's name stands for all in the folder.

import { isAbsolute } from "node:path";
import type { AnyNode } from "acorn";
import { namesIn, type ConfigSources, type Part } from "../../node/config/sources.js";
import { ANY } from "./path-patterns.js";

/** Each text that an expression can have as its value. */
type Texts = readonly string[];

/** A node, and the top-level part that it is in. */
export interface Site {
  node: AnyNode;
  part: Part;
}

const UNKNOWN: Texts = [ANY];

/** An expression with more alternatives than this is left in its pieces. */
const MOST_TEXTS = 256;

/** The fields of a node that declare a name, or name a module. */
const NOT_VALUES = new Set(["id", "specifiers", "imported", "local", "exported"]);

const COMPARISON = /^[=!]==?$/;

function isNode(value: unknown): value is AnyNode {
  return typeof (value as AnyNode | null)?.type === "string";
}

function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === "ImportDeclaration") return [];
  return Object.entries(node).flatMap(([field, value]) => {
    const isName = (field === "key" || field === "property") && !Reflect.get(node, "computed");
    if (isName || NOT_VALUES.has(field)) return [];
    return [value]
      .flat()
      .filter(isNode)
      .filter((child) => field !== "params" || child.type === "AssignmentPattern");
  });
}

/** Every node of these parts that is evaluated. */
export function sitesIn(parts: readonly Part[]): Site[] {
  return parts.flatMap((part) => {
    const nodes = new Set(part.node ? [part.node] : part.source.statements);
    for (const node of nodes) for (const child of childrenOf(node)) nodes.add(child);
    return Array.from(nodes, (node) => ({ node, part }));
  });
}

/** The name that a function is called by, as in `join` for `path.join`. */
export function nameOf(node: AnyNode): string | undefined {
  if (node.type === "MemberExpression") return node.computed ? undefined : nameOf(node.property);
  return node.type === "Identifier" ? node.name : undefined;
}

function declares(node: AnyNode, name: string): boolean {
  const patterns = ["id", "param", "params"].map((field) => Reflect.get(node, field));
  return namesIn(patterns).includes(name);
}

class Strings {
  /** The expressions that are part of a longer string, or are only compared with something. */
  readonly absorbed = new Set<AnyNode>();
  readonly #sources: ConfigSources;
  readonly #originOf: (file: string) => string;
  readonly #assigned: ReadonlySet<string>;
  readonly #known = new Map<AnyNode, Texts>();
  readonly #declarations = new Map<Part, AnyNode[]>();
  /** By name. */
  readonly #mentions = new Map<string, Site[]>();
  /** By the node of the function's name. */
  readonly #calls = new Map<AnyNode, AnyNode[]>();

  constructor(sources: ConfigSources, sites: readonly Site[], originOf: (file: string) => string) {
    const assigned = new Set<string>();
    const add = <K, V>(lists: Map<K, V[]>, key: K, value: V): unknown =>
      lists.get(key)?.push(value) ?? lists.set(key, [value]);
    for (const site of sites) {
      const { node, part } = site;
      if ("id" in node || "param" in node) add(this.#declarations, part, node);
      if (node.type === "Identifier") add(this.#mentions, node.name, site);
      if (node.type === "CallExpression") this.#calls.set(node.callee, node.arguments);
      if (node.type === "AssignmentExpression") for (const name of namesIn(node.left)) assigned.add(name);
      if (node.type === "SwitchCase" && node.test) this.absorbed.add(node.test);
      if (node.type === "BinaryExpression" && COMPARISON.test(node.operator))
        this.absorbed.add(node.left).add(node.right);
    }
    this.#sources = sources;
    this.#originOf = originOf;
    this.#assigned = assigned;
  }

  of(site: Site): Texts {
    if (!this.#known.has(site.node)) {
      // An expression that refers to itself gets this.
      this.#known.set(site.node, UNKNOWN);
      this.#known.set(site.node, this.#evaluate(site));
    }
    return this.#known.get(site.node)!;
  }

  #evaluate({ node, part }: Site): Texts {
    const here = (child: AnyNode): Site => ({ node: child, part });
    const written = part.source.text.slice(node.start, node.end);
    if (/^(__filename|import\.meta\.(url|filename))$/.test(written))
      return [this.#originOf(part.source.file)];
    if (/^(__dirname|import\.meta\.dir(name)?)$/.test(written))
      return [`${this.#originOf(part.source.file)}/..`];
    if (written === "process.cwd()") return ["."];
    switch (node.type) {
      case "Literal":
        return typeof node.value === "string" ? [node.value] : UNKNOWN;
      case "TemplateLiteral":
        return this.#combined(node.expressions.map(here), (texts) =>
          node.quasis.map(({ value }, index) => value.cooked + (texts[index] ?? "")).join(""),
        );
      case "BinaryExpression":
        return node.operator === "+"
          ? this.#combined([node.left, node.right].map(here), (texts) => texts.join(""))
          : UNKNOWN;
      case "SpreadElement":
        return this.#combined([here(node.argument)], joined);
      case "Identifier":
        return this.#variable(node.name, part);
      case "CallExpression":
      case "NewExpression": {
        const build = PATH_BUILDERS.get(nameOf(node.callee));
        return build && node.arguments.length > 0 ? this.#combined(node.arguments.map(here), build) : UNKNOWN;
      }
      default:
        return UNKNOWN;
    }
  }

  #combined(pieces: readonly Site[], build: (texts: string[]) => string): Texts {
    let choices: string[][] = [[]];
    for (const piece of pieces) {
      choices = choices.flatMap((before) => this.of(piece).map((text) => [...before, text]));
      if (choices.length > MOST_TEXTS) return UNKNOWN;
    }
    for (const { node } of pieces) this.absorbed.add(node);
    return [...new Set(choices.map(build))];
  }

  /** A variable is known only if its name has one declaration, and nothing assigns to it. */
  #variable(name: string, part: Part): Texts {
    const locals = (this.#declarations.get(part) ?? []).filter((node) => declares(node, name));
    const [home, ...others] =
      locals.length > 0 ? locals.map(() => part) : this.#sources.binding(part.source, name);
    if (!home || others.length > 0 || this.#assigned.has(name)) return UNKNOWN;
    const node = locals[0] ?? home.node;
    if (node?.type === "VariableDeclarator") {
      const init = node.id.type === "Identifier" && node.init;
      return init ? this.#combined([{ node: init, part: this.#partOf(home) }], joined) : UNKNOWN;
    }
    return node && "params" in node ? this.#parameter(name, node, part) : UNKNOWN;
  }

  /** A parameter is known for a top-level function that is only ever called, and by its own name. */
  #parameter(name: string, owner: AnyNode & { params: AnyNode[] }, { node: top }: Part): Texts {
    const isTop = top === owner || (top?.type === "VariableDeclarator" && top.init === owner);
    const [ownName = ""] = isTop ? namesIn(Reflect.get(top, "id")) : [];
    const mentions = this.#mentions.get(ownName) ?? [];
    const index = owner.params.findIndex(
      (it) => nameOf(it.type === "RestElement" ? it.argument : it) === name,
    );
    const isCall = ({ node }: Site): boolean =>
      this.#calls.get(node)?.every(({ type }) => type !== "SpreadElement") ?? false;
    if (index === -1 || mentions.length === 0 || !mentions.every(isCall)) return UNKNOWN;
    const end = owner.params[index]!.type === "RestElement" ? Infinity : index + 1;
    return mentions.flatMap(({ node, part }) =>
      this.#combined(
        this.#calls
          .get(node)!
          .slice(index, end)
          .map((given) => ({ node: given, part })),
        joined,
      ),
    );
  }

  /** The one object by which a part is known here. */
  #partOf(part: Part): Part {
    return (
      [...this.#declarations.keys()].find(
        ({ node, source }) => node === part.node && source === part.source,
      ) ?? part
    );
  }
}

function joined(texts: string[]): string {
  return texts.join("/");
}

/** The functions of `node:path` and `node:url`. A file's URL is kept as its path. */
const PATH_BUILDERS = new Map<string | undefined, (texts: string[]) => string>([
  ["join", joined],
  ["resolve", (texts) => joined(texts.slice(Math.max(texts.findLastIndex(isAbsolute), 0)))],
  ["dirname", ([path]) => `${path}/..`],
  ["fileURLToPath", ([url]) => url!],
  ["URL", ([path, base]) => (base ? `${base}${/(\/|\/\.\.?)$/.test(base) ? "" : "/.."}/${path}` : path!)],
]);

/** Each string, with `ANY` for what is not known of it, and the part that has it. */
export function stringsIn(
  sources: ConfigSources,
  sites: readonly Site[],
  originOf: (file: string) => string,
): { text: string; part: Part }[] {
  const strings = new Strings(sources, sites, originOf);
  // What is absorbed is known only when all have been worked out.
  for (const site of sites) strings.of(site);
  return sites
    .filter(({ node }) => !strings.absorbed.has(node))
    .flatMap((site) => strings.of(site).map((text) => ({ text, part: site.part })))
    .filter(({ text }) => text !== ANY);
}
