// Most configs need a few modules and nothing else, which spares copying a large repository.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { candidates } from "../../node/config/candidates.js";
import type { Checkout } from "./checkout.js";

const TYPE_IMPORT = /^(import|export) type [\w\s{},*]+ from\s*["'].*?["']/gm;
const SPECIFIER = /\b(?:from|import)\s*["'](.*?)["']/g;

/** The ways to reach a file other than a static import. */
const OTHER_ACCESS = /\bimport\s*\(|\bprocess\b(?!\.env\b)|\b(require|Bun|Deno)\b/;

/** Modules that read no file for a config. */
const HARMLESS = /^(promptree|(node:)?(path|url|util|crypto))$/;

/**
 * Brings in these modules and those that they import, by their relative paths.
 * @returns The modules, or nothing if they may need any other file.
 */
export function includeModules(checkout: Checkout, entries: readonly string[]): string[] | undefined {
  const modules = new Set(entries);
  const includeFile = (path: string): boolean => {
    checkout.include(path);
    return existsSync(checkout.placeOf(path)) && statSync(checkout.placeOf(path)).isFile();
  };
  for (const module of modules) {
    const place = realpathSync(checkout.placeOf(module));
    const source = readFileSync(place, "utf8").replace(TYPE_IMPORT, "");
    if (OTHER_ACCESS.test(source)) return undefined;
    for (const [, specifier = ""] of source.matchAll(SPECIFIER)) {
      if (HARMLESS.test(specifier)) continue;
      const meant = specifier.startsWith(".") ? candidates(specifier, checkout.originOf(place)) : [];
      const files = meant.filter(includeFile);
      if (files.length === 0) return undefined;
      for (const file of files) modules.add(file);
    }
  }
  return [...modules];
}
