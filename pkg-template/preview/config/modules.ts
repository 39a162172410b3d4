// Collects a config and the modules that it imports, so that a browser can link them without a bundler.

import { init, parse } from "es-module-lexer/minimal";
import { stripTypes } from "../../codegen/strip-types.js";
import type { ConfigModule, Linked } from "../snapshot.js";

/** Reads a file by its path from the config's folder. The result is undefined if there is none. */
export type ReadModule = (path: string) => Promise<string | undefined>;

const STATIC = -1;
const ENDINGS = [".ts", ".mts", ".js", ".mjs", ".json"];

class Unlinkable extends Error {}

/** The paths that an import could mean by TypeScript's rules, the best first. A package has none. */
function candidates(from: string, specifier: string): string[] {
  if (!/^\.\.?\//.test(specifier)) return [];
  const parts = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  const path = parts.join("/");
  const stems = [path, `${path}/index`];
  return [path, path.replace(/js$/, "ts"), ...stems.flatMap((stem) => ENDINGS.map((end) => stem + end))];
}

export function asJavaScript(path: string, text: string): string {
  return path.endsWith("ts") ? stripTypes(text) : text;
}

function parsed(path: string, text: string): { source: string; found: ReturnType<typeof parse>[0] } {
  if (!/\.(m?[jt]s|json)$/.test(path)) throw new Unlinkable(`${path} is neither an ES module nor JSON`);
  try {
    const source = asJavaScript(path, text);
    return { source, found: path.endsWith(".json") ? [] : parse(source, path)[0] };
  } catch {
    throw new Unlinkable(`${path} has a syntax error`);
  }
}

export async function collectModules(entry: string, entryText: string, read: ReadModule): Promise<Linked> {
  await init();
  const modules = new Map<string, ConfigModule>();

  async function find(from: string, specifier: string): Promise<{ path: string; text: string }> {
    for (const path of candidates(from, specifier)) {
      const text = await read(path);
      if (text !== undefined) return { path, text };
    }
    throw new Unlinkable(`${from} imports "${specifier}", which is not a file of the project`);
  }

  async function visit(path: string, text: string, importers: string[]): Promise<void> {
    if (modules.has(path)) return;
    if (importers.includes(path)) {
      throw new Unlinkable(`its imports form a cycle (${[...importers, path].join(" → ")})`);
    }
    const { source, found } = parsed(path, text);
    const imports: ConfigModule["imports"] = [];
    for (const { n: specifier, s, e, d } of found) {
      if (specifier === undefined) continue;
      // The lexer counts the quotes of a dynamic import, but not those of a static one.
      const at = d === STATIC ? { start: s - 1, end: e + 1 } : { start: s, end: e };
      const target = specifier === "promptree" ? undefined : await find(path, specifier);
      if (target) await visit(target.path, target.text, [...importers, path]);
      imports.push({ ...at, path: target?.path ?? null });
    }
    modules.set(path, { path, source, imports });
  }

  try {
    await visit(entry, entryText, []);
    return { modules: [...modules.values()] };
  } catch (error) {
    if (!(error instanceof Unlinkable)) throw error;
    return { modules: [], problem: error.message };
  }
}
