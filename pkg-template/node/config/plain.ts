// Recognizes a config that the runtime can import as it is, which saves starting a compiler.

import { realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { init, parse } from "es-module-lexer/minimal";
import { readText } from "../files.js";
import { isDeclaredModule, isInstalled, isPromptree } from "./packages.js";

/** What the lexer gives as the place of the parenthesis for `import.meta`. */
const IMPORT_META = -2;

/** The config and the project files that it imports, if they are all ES modules in JavaScript, or JSON. */
export async function plainFiles(config: string): Promise<string[] | undefined> {
  await init();
  try {
    const files = new Set([realpathSync(config)]);
    for (const file of files) {
      // The runtime would read a file in another encoding without complaint, and garble its accents.
      const source = readText(file);
      if (file.endsWith(".json")) continue;
      if (!/\.m?js$/.test(file) || !isDeclaredModule(file)) return undefined;
      for (const { n: specifier, d: parenthesis } of parse(source)[0]) {
        if (parenthesis === IMPORT_META) continue;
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
