// What a config's text tells of its options, for a page that cannot run it and has no Node to ask.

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
  if (node?.type === "Literal") return node.value;
  if (node?.type === "ArrayExpression") return node.elements.map((item) => item && dataOf(source, item));
  return Object.fromEntries([...entriesOf(source, node)].map(([key, value]) => [key, dataOf(source, value)]));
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
  const names = (key: string) =>
    read<string[]>(key, (source, node) => [...entriesOf(source, node).keys()]) ?? [];
  const has = (key: string) => found?.options.has(key) ?? false;

  const roots = read<string | string[]>("roots", dataOf);
  return {
    roots: roots === undefined ? undefined : [roots].flat(),
    summary: {
      settings: { jinja2: read("jinja2", dataOf), limits: read("limits", dataOf) },
      filters: names("filters"),
      functions: [],
      values: names("globals"),
      schemas: names("schemas"),
      defaultSystem: has("defaultSystem"),
      countTokens: has("countTokens"),
      unknown,
    },
  };
}
