// Which file an import names, by the rules that TypeScript projects follow.

import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import { jitiFor } from "./compile.js";
import { packageOf } from "./packages.js";

const ENDINGS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".json"];

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The files that the import could mean, the best first. There are none if it names a package or an alias. */
function candidates(specifier: string, importer: string): string[] {
  const written = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  if (!/^\.\.?($|\/)/.test(written) && !isAbsolute(written)) return [];
  const path = resolve(dirname(importer), written);
  if (/\.[cm]?jsx?$/.test(path)) return [path, path.replace(/js(x?)$/, "ts$1"), path.replace(/js$/, "tsx")];
  if (/\.([cm]?tsx?|json)$/.test(path)) return [path];
  return [path, ...[path, join(path, "index")].flatMap((stem) => ENDINGS.map((ending) => stem + ending))];
}

function resolverFor(importer: string): Jiti {
  try {
    return jitiFor(importer, { extensions: ENDINGS, tsconfigPaths: true });
  } catch {
    // A broken tsconfig.json must not stop a config that imports only packages.
    return jitiFor(importer, { extensions: ENDINGS, tsconfigPaths: false });
  }
}

function resolveName(specifier: string, importer: string, by: "import" | "require"): string | undefined {
  const conditions = ["node", by];
  const url = resolverFor(importer).esmResolve(specifier, { conditions, try: true });
  return url === undefined ? undefined : fileURLToPath(url);
}

/** The real path of the file, if there is one. */
export function resolveImport(
  specifier: string,
  importer: string,
  by: "import" | "require",
): string | undefined {
  const files = candidates(specifier, importer);
  const path = files.length > 0 ? files.find(isFile) : resolveName(specifier, importer, by);
  return path && isFile(path) ? realpathSync(path) : undefined;
}

/** The files whose creation or change could mend an import that names nothing. */
export function mendingFiles(specifier: string, importer: string): string[] {
  const files = candidates(specifier, importer);
  const folder = packageOf(dirname(importer)) ?? dirname(importer);
  return files.length > 0 ? files : [join(folder, "package.json"), join(folder, "tsconfig.json")];
}
