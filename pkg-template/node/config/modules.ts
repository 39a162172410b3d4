// Runs a config and the project files that it imports, each read anew from the disk.
//
// jiti's own loader hands JavaScript and JSON to the runtime, which never forgets a module, and it does not say which
// files it read. So jiti compiles and resolves, and the modules are linked here.

import { realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import * as promptree from "../../index.js";
import { parseJson } from "../../project/json.js";
import { readText, shown } from "../files.js";
import { isTypeScript } from "./candidates.js";
import { compile, execute, type Scope } from "./compile.js";
import { asSourceError } from "./error-line.js";
import { SourceError } from "./error.js";
import { asModule, fromNamespace, withImportsChecked, type Exports } from "./exports.js";
import { importNatively } from "./native.js";
import { isDeclaredModule, isInstalled, isPromptree, isRuntimeModule } from "./packages.js";
import { filesThatCouldMend, moduleNotFound, resolveImport, type ImportKind } from "./resolve.js";

interface Module {
  exports: unknown;
  /** What `exports` is until CommonJS replaces it. */
  firstExports: object;
  /** Settles when the module's last statement has run. */
  finished?: Promise<unknown>;
}

/** Whether the runtime loads it. Installed packages are not edited, and the app must share their state. */
function isExternal(specifier: string, target: string): boolean {
  if (isTypeScript(target)) return false;
  return isPromptree(specifier) || isInstalled(target) || !/\.([cm]?jsx?|json)$/.test(target);
}

export class Modules {
  readonly #modules = new Map<string, Module>();
  readonly #compiled = new Map<string, string>();
  readonly #files: Set<string>;

  /** `files` receives each file that is read, or looked for in vain. */
  constructor(files: Set<string>) {
    this.#files = files;
  }

  /** @throws SourceError */
  async load(config: string): Promise<{ default?: unknown }> {
    const file = realpathSync(config);
    const exports = await this.#import(file, []);
    // A file that exports nothing must not pass for an empty config.
    const exportsNothing =
      exports === this.#modules.get(file)!.firstExports && Object.keys(Object(exports)).length === 0;
    return exportsNothing ? {} : asModule(exports);
  }

  /** `importers` are the modules that wait for this one. In a cycle it is among them, and must not wait for itself. */
  async #import(file: string, importers: readonly string[]): Promise<unknown> {
    const module = this.#modules.get(file) ?? this.#start(file, importers, true);
    if (!importers.includes(file)) await module.finished;
    return module.exports;
  }

  #start(file: string, importers: readonly string[], async: boolean): Module {
    const firstExports = {};
    const module: Module = { exports: firstExports, firstExports };
    const fail = (cause: unknown): never => {
      throw asSourceError(cause, file, this.#compiled);
    };
    this.#modules.set(file, module);
    this.#files.add(file);
    try {
      if (file.endsWith(".json")) {
        module.exports = parseJson(readText(file), `'${shown(file)}'`);
      } else {
        const { code, importedNames } = compile(file, { async });
        this.#compiled.set(file, code);
        const scope = this.#scope(file, module, [...importers, file], importedNames);
        module.finished = Promise.resolve(execute(code, scope, { async })).catch(fail);
      }
    } catch (cause) {
      this.#modules.delete(file);
      fail(cause);
    }
    return module;
  }

  #resolve(specifier: string, importer: string, by: ImportKind): string {
    const target = resolveImport(specifier, importer, by);
    if (target) return target;
    for (const file of filesThatCouldMend(specifier, importer)) this.#files.add(file);
    throw moduleNotFound(specifier, importer, by);
  }

  #scope(
    file: string,
    module: Module,
    chain: readonly string[],
    importedNames: Map<string, string[]>,
  ): Scope {
    const nativeRequire = createRequire(file);

    const importExternal = async (url: string): Promise<Exports> => {
      // The runtime's error would have no trace of the statement that asked.
      const statement = new Error();
      try {
        return fromNamespace(await importNatively(url), isDeclaredModule(file));
      } catch (cause) {
        const { line } = asSourceError(statement, file, this.#compiled);
        throw new SourceError(String(cause), file, line, { cause });
      }
    };

    const importAny = async (specifier: string): Promise<Exports> => {
      if (specifier === "promptree") return fromNamespace(promptree, true);
      if (isRuntimeModule(specifier)) return importExternal(specifier);
      const target = this.#resolve(specifier, file, "import");
      if (!isExternal(specifier, target)) return asModule(await this.#import(target, chain));
      return target.endsWith(".json")
        ? asModule(nativeRequire(target))
        : importExternal(pathToFileURL(target).href);
    };

    const require = (specifier: string): unknown => {
      if (specifier === "promptree") return promptree;
      if (isBuiltin(specifier)) return nativeRequire(specifier);
      const target = this.#resolve(specifier, file, "require");
      if (isExternal(specifier, target)) return nativeRequire(target);
      return (this.#modules.get(target) ?? this.#start(target, chain, false)).exports;
    };

    return {
      exports: module.exports,
      module,
      require: Object.assign(require, { resolve: nativeRequire.resolve }),
      jitiImport: async (specifier) =>
        withImportsChecked(await importAny(String(specifier)), specifier, importedNames.get(specifier) ?? []),
      jitiESMResolve: (specifier) =>
        specifier.startsWith(".")
          ? new URL(specifier, pathToFileURL(file)).href
          : pathToFileURL(this.#resolve(specifier, file, "import")).href,
      __filename: file,
      __dirname: dirname(file),
    };
  }
}
