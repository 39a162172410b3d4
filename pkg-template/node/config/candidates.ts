// The files that an import of a path could mean, by the rules that TypeScript projects follow.

import { statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".json"];

export function isTypeScript(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path);
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The files that the import could mean, the best first. There are none if it names a package or an alias. */
export function candidates(specifier: string, importer: string): string[] {
  const written = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  if (!/^\.\.?($|\/)/.test(written) && !isAbsolute(written)) return [];
  const path = resolve(dirname(importer), written);
  if (/\.[cm]?jsx?$/.test(path)) return [path, path.replace(/js(x?)$/, "ts$1"), path.replace(/js$/, "tsx")];
  if (/\.([cm]?tsx?|json)$/.test(path)) return [path];
  return [path, ...[path, join(path, "index")].flatMap((stem) => ENDINGS.map((ending) => stem + ending))];
}
