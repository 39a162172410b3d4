// Which file an import names, by the rules that TypeScript projects follow.

import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti } from "jiti";
import { PromptError } from "../../errors.js";
import { candidates, ENDINGS, isFile } from "./candidates.js";
import { jitiFor } from "./compile.js";
import { packageOf } from "./packages.js";
import { tsconfigProblem } from "./tsconfig.js";

export type ImportKind = "import" | "require";

function resolverFor(importer: string): Jiti {
  try {
    return jitiFor(importer, { extensions: ENDINGS, tsconfigPaths: true });
  } catch {
    // A broken tsconfig.json must not stop a config that imports only packages.
    return jitiFor(importer, { extensions: ENDINGS, tsconfigPaths: false });
  }
}

function resolveName(specifier: string, importer: string, by: ImportKind): string | undefined {
  const conditions = ["node", by];
  const url = resolverFor(importer).esmResolve(specifier, { conditions, try: true });
  return url === undefined ? undefined : fileURLToPath(url);
}

/** The real path of the file, if there is one. */
export function resolveImport(specifier: string, importer: string, by: ImportKind): string | undefined {
  const files = candidates(specifier, importer);
  const path = files.length > 0 ? files.find(isFile) : resolveName(specifier, importer, by);
  return path && isFile(path) ? realpathSync(path) : undefined;
}

/** The files whose creation or change could mend an import that names nothing. */
export function filesThatCouldMend(specifier: string, importer: string): string[] {
  const files = candidates(specifier, importer);
  const folder = packageOf(dirname(importer)) ?? dirname(importer);
  return files.length > 0 ? files : [join(folder, "package.json"), join(folder, "tsconfig.json")];
}

/** The error for an import that names nothing, with the code that Node would give it. */
export function moduleNotFound(specifier: string, importer: string, by: ImportKind): PromptError {
  const mayBeAlias = candidates(specifier, importer).length === 0;
  const problem = mayBeAlias ? tsconfigProblem(importer) : undefined;
  const error = new PromptError(`Cannot find the module '${specifier}'${problem ? `, and ${problem}` : ""}`);
  return Object.assign(error, { code: by === "import" ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND" });
}
