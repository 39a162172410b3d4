// Recognizes a config that the runtime can import as it is, which saves starting a compiler.

import { readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { init, parse } from "es-module-lexer/minimal";
import { isDeclaredModule, isInstalled, isPromptree } from "./packages.js";

/** What the lexer gives as the place of the parenthesis for `import.meta`. */
const IMPORT_META = -2;

/** The config and the project files that it imports, if they are all ES modules in JavaScript, or JSON. */
export async function plainFiles(config: string): Promise<string[] | undefined> {
  await init();
  try {
    const files = new Set([realpathSync(config)]);
    for (const file of files) {
      if (file.endsWith(".json")) continue;
      if (!/\.m?js$/.test(file) || !isDeclaredModule(file)) return undefined;
      for (const { n: specifier, d } of parse(readFileSync(file, "utf8"))[0]) {
        if (d === IMPORT_META) continue;
        if (specifier === undefined) return undefined;
        if (isBuiltin(specifier) || isPromptree(specifier)) continue;
        const target = createRequire(file).resolve(specifier);
        if (isInstalled(target)) continue;
        // A linked package may give `import` another file than it gives `require`.
        if (!specifier.startsWith(".")) return undefined;
        files.add(target);
      }
    }
    return [...files];
  } catch {
    // The compiler either copes, or says where the fault is.
    return undefined;
  }
}
