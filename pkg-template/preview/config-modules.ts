// Collects a config and the modules that it imports, so that a browser can link them without a bundler.

import { init, parse } from "es-module-lexer/minimal";
import type { Config, ConfigModule } from "./snapshot.js";

/** Reads a file by its path from the config's folder. The result is undefined if there is none. */
export type ReadModule = (path: string) => Promise<string | undefined>;

/** What only Node can do. Without it, a config must be JavaScript that names each file in full. */
export interface Toolchain {
  /** The file that an import means, if any. Paths are from the config's folder. */
  find(from: string, specifier: string): string | undefined;
  /** A module of an installed package with all that it imports, as one. Any other path gives undefined. */
  pack(path: string): Promise<string | undefined>;
  removeTypes(source: string): string;
}

const STATIC = -1;

export class Unlinkable extends Error {}

function follow(from: string, specifier: string): string | undefined {
  if (!/^\.\.?\//.test(specifier)) return undefined;
  const parts = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export function importsIn(path: string, source: string): ReturnType<typeof parse>[0] {
  try {
    return path.endsWith(".json") ? [] : parse(source, path)[0];
  } catch {
    throw new Unlinkable(`${path} has a syntax error`);
  }
}

function asJavaScript(path: string, source: string, toolchain: Toolchain | undefined): string {
  if (!path.endsWith("ts")) return source;
  if (!toolchain) throw new Unlinkable(`${path} is TypeScript, which needs \`promptree preview\``);
  try {
    return toolchain.removeTypes(source);
  } catch {
    throw new Unlinkable(`${path} has a syntax error`);
  }
}

export async function collectConfig(entry: string, read: ReadModule, toolchain?: Toolchain): Promise<Config> {
  await init();
  const modules = new Map<string, ConfigModule>();

  async function visit(path: string, importers: string[]): Promise<void> {
    if (modules.has(path)) return;
    if (importers.includes(path)) {
      throw new Unlinkable(`its imports form a cycle (${[...importers, path].join(" → ")})`);
    }
    if (!/\.(m?[jt]s|json)$/.test(path)) throw new Unlinkable(`${path} is neither an ES module nor JSON`);
    const text = await read(path);
    if (text === undefined) throw new Unlinkable(`${path} cannot be read`);
    const source = asJavaScript(path, text, toolchain);

    const imports: ConfigModule["imports"] = [];
    for (const { n: specifier, s, e, d } of importsIn(path, source)) {
      if (specifier === undefined) continue;
      // The lexer counts the quotes of a dynamic import, but not those of a static one.
      const at = d === STATIC ? { start: s - 1, end: e + 1 } : { start: s, end: e };
      if (specifier === "promptree") {
        imports.push({ ...at, path: null });
        continue;
      }
      const target = toolchain?.find(path, specifier) ?? follow(path, specifier);
      if (target === undefined)
        throw new Unlinkable(`${path} imports "${specifier}", which is not a local module`);
      const packed = await toolchain?.pack(target);
      if (packed === undefined) await visit(target, [...importers, path]);
      else modules.set(target, { path: target, source: packed, imports: [], package: specifier });
      imports.push({ ...at, path: target });
    }
    modules.set(path, { path, source, imports });
  }

  try {
    await visit(entry, []);
    return { modules: [...modules.values()] };
  } catch (error) {
    if (!(error instanceof Unlinkable)) throw error;
    return { modules: [], problem: error.message };
  }
}
