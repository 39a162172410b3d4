// What a config's text tells of its options, for a page that cannot run it.

import type { AnyNode } from "acorn";
import { ConfigSource, keyOf } from "../../codegen/config-source.js";
import type { OptionsSummary } from "../snapshot.js";
import { asJavaScript } from "./modules.js";

export interface WrittenOptions {
  roots: string[] | undefined;
  summary: OptionsSummary;
}

/** The value depends on code that would have to run. */
class Computed extends Error {}

function entriesOf(source: ConfigSource, given: AnyNode | undefined): Map<string, AnyNode> {
  const node = source.resolved(given);
  if (node?.type !== "ObjectExpression") throw new Computed();
  return new Map(
    node.properties.flatMap((property): [string, AnyNode][] => {
      if (property.type === "SpreadElement") return [...entriesOf(source, property.argument)];
      if (property.computed) throw new Computed();
      return [[String(keyOf(property)), property.value]];
    }),
  );
}

function dataOf(source: ConfigSource, given: AnyNode): unknown {
  const node = source.resolved(given);
  if (node?.type === "Literal" && node.regex === undefined && node.bigint === undefined) return node.value;
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]!.value.cooked;
  if (node?.type === "ArrayExpression") return node.elements.map((item) => item && dataOf(source, item));
  return Object.fromEntries([...entriesOf(source, node)].map(([key, value]) => [key, dataOf(source, value)]));
}

/** The entries whose values are written out as data. */
function dataAmong(source: ConfigSource, entries: Iterable<[string, AnyNode]>): Record<string, unknown> {
  const data: [string, unknown][] = [];
  for (const [name, node] of entries) {
    try {
      data.push([name, dataOf(source, node)]);
    } catch (error) {
      if (!(error instanceof Computed)) throw error;
    }
  }
  return Object.fromEntries(data);
}

function optionsIn(
  path: string,
  text: string,
): { source: ConfigSource; options: Map<string, AnyNode> } | undefined {
  try {
    const source = new ConfigSource(asJavaScript(path, text));
    return { source, options: entriesOf(source, source.exported) };
  } catch {
    return undefined;
  }
}

export function writtenOptions(path: string, text: string): WrittenOptions {
  const found = optionsIn(path, text);
  const unknown = found ? [] : ["options"];

  function read<T>(key: string, reader: (source: ConfigSource, node: AnyNode) => unknown): T | undefined {
    const node = found?.options.get(key);
    try {
      return node && (reader(found!.source, node) as T);
    } catch (error) {
      if (!(error instanceof Computed)) throw error;
      unknown.push(key);
      return undefined;
    }
  }
  const entries = (key: string) => read<Map<string, AnyNode>>(key, entriesOf) ?? new Map<string, AnyNode>();
  const has = (key: string) => found?.options.has(key) ?? false;

  const roots = read<string | string[]>("roots", dataOf);
  const settings = { jinja2: read<object>("jinja2", dataOf), limits: read<object>("limits", dataOf) };
  const [filters, globals, schemas] = [entries("filters"), entries("globals"), entries("schemas")];
  const { defaultSystem } = found ? dataAmong(found.source, found.options) : {};
  return {
    roots: roots === undefined ? undefined : [roots].flat(),
    summary: {
      settings,
      written: {
        globals: found ? dataAmong(found.source, globals) : {},
        defaultSystem: typeof defaultSystem === "string" ? defaultSystem : undefined,
      },
      filters: [...filters.keys()],
      functions: [],
      values: [...globals.keys()],
      schemas: [...schemas.keys()],
      defaultSystem: has("defaultSystem"),
      countTokens: has("countTokens"),
      unknown,
    },
  };
}
