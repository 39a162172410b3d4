// Packs a module of an installed package, with all that it imports, into one ES module for the page.
//
// The page links modules as blobs, which cannot form a cycle, and Zod's modules do. So inside a pack each is CommonJS.

import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { pathToFileURL } from "node:url";
import { transform } from "sucrase";
import { isDeclaredModule, isPromptree } from "../node/config/packages.js";
import { resolveImport } from "../node/config/resolve.js";
import { Unlinkable, importsIn } from "./config-modules.js";

/** All packs share what is loaded, so that two entries of a package get the same classes. */
const LOADER = `const loaded = (globalThis[Symbol.for("promptree.preview.packed")] ??= new Map());
function load(path) {
  if (!loaded.has(path)) {
    const [targets, run] = modules[path];
    loaded.set(path, {});
    run(loaded.get(path), (specifier) => load(targets[specifier]));
  }
  return loaded.get(path);
}`;

/** `pathOf` gives a file a name that says nothing about this computer. */
export async function pack(entry: string, pathOf: (file: string) => string): Promise<string> {
  const files = new Set([entry]);
  const modules: string[] = [];
  for (const file of files) {
    const path = pathOf(file);
    if (!file.endsWith("js") || !isDeclaredModule(file)) throw new Unlinkable(`${path} is not an ES module`);
    const source = readFileSync(file, "utf8");
    const targets: Record<string, string> = {};
    for (const { n: specifier } of importsIn(path, source)) {
      if (specifier === undefined) continue;
      const target = findImport(specifier, file);
      if (target === undefined) throw new Unlinkable(`${path} imports "${specifier}", which the page lacks`);
      targets[specifier] = pathOf(target);
      files.add(target);
    }
    const { code } = transform(source, { transforms: ["imports"], disableESTransforms: true });
    modules.push(`${JSON.stringify(path)}: [${JSON.stringify(targets)}, (exports, require) => {${code}\n}]`);
  }

  const names = Object.keys(await import(pathToFileURL(entry).href)).map((name) => JSON.stringify(name));
  return [
    `const modules = {\n${modules.join(",\n")}\n};`,
    LOADER,
    `const entry = load(${JSON.stringify(pathOf(entry))});`,
    ...names.map((name, index) => `const $${index} = entry[${name}]; export { $${index} as ${name} };`),
  ].join("\n");
}

/** The file that an import means, unless that is Node's or promptree's own. */
export function findImport(specifier: string, importer: string): string | undefined {
  if (isBuiltin(specifier) || isPromptree(specifier)) return undefined;
  return resolveImport(specifier, importer, "import");
}
