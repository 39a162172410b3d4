// How the generated module imports the project's files, which depends on what compiles or runs it.

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { createFilesMatcher, type TsConfigJson, type TsConfigResult } from "get-tsconfig";
import { candidates, isFile, isTypeScript } from "./config/candidates.js";
import { isDeclaredModule, packageOf } from "./config/packages.js";
import { aliasedPaths, tsconfigFor } from "./config/tsconfig.js";
import { shown } from "./files.js";
import { ancestorsOf, isWithin } from "./nesting.js";

function isInDenoProject(path: string): boolean {
  return ancestorsOf(dirname(path)).some((folder) =>
    ["deno.json", "deno.jsonc"].some((name) => existsSync(join(folder, name))),
  );
}

/**
 * The path that an import stands for, if it is relative or an alias in `paths`, which `tsc` would leave as written.
 * An alias into another package is that package's name, by which the built app finds it.
 */
export function pathOfImport(specifier: string, importer: string): string | undefined {
  if (/^\.\.?(\/|$)/.test(specifier)) return resolve(dirname(importer), specifier);
  return aliasedPaths(specifier, importer).find((path) => {
    const file = candidates(path, importer).find(isFile);
    return file && !/\.d\.[cm]?ts$/.test(file) && packageOf(dirname(file)) === packageOf(dirname(importer));
  });
}

export class ModuleImports {
  readonly #out: string;
  readonly #tsconfig: TsConfigResult | undefined;

  constructor(out: string) {
    this.#out = out;
    this.#tsconfig = tsconfigFor(out);
  }

  /** Whether a runtime may get the module as an ES module, with no bundler between. */
  get mayRunUnbundled(): boolean {
    if (!isTypeScript(this.#out) || isInDenoProject(this.#out)) return true;
    return isDeclaredModule(this.#out) && !this.#compilerOptions.noEmit;
  }

  /** How the module names `file`, which the config imports by the path `written`. */
  specifier(file: string, written: string): string {
    return this.#pathTo(this.#spelling(file, written));
  }

  /** How a link in the module names a folder. Undefined if only an absolute path would lead there. */
  link(folder: string): string | undefined {
    const path = this.#pathTo(folder);
    return isAbsolute(path) ? undefined : path.replace(/\/$/, "");
  }

  /** How the module's types name `file`. Undefined if that would add it to a build which has no place for it. */
  typesSpecifier(file: string): string | undefined {
    const specifier = this.#pathTo(file.replace(/ts$/, "js"));
    if (!this.#tsconfig) return specifier;
    const { noEmit, composite } = this.#compilerOptions;
    if (this.#rootDirThatLacks(file)) return undefined;
    return (noEmit && !composite) || createFilesMatcher(this.#tsconfig)(file) ? specifier : undefined;
  }

  /** Whether the compiler reads the types of JavaScript files. */
  readsJavaScript(): boolean {
    const { allowJs, checkJs } = this.#compilerOptions;
    return allowJs ?? checkJs ?? false;
  }

  /** Why `file` would be missing from what `tsc` builds of the module's project, and what to do, if it would be. */
  missingFromBuild(file: string): string | undefined {
    if (!this.#tsconfig) return undefined;
    const { outDir, noEmit, emitDeclarationOnly, allowJs } = this.#compilerOptions;
    if (outDir === undefined || noEmit || emitDeclarationOnly) return undefined;
    if (!createFilesMatcher(this.#tsconfig)(join(dirname(this.#out), "module.ts"))) return undefined;
    const root = this.#rootDirThatLacks(file);
    const start = `A build with plain tsc will lack '${shown(file)}', which the app needs`;
    if (root) return `${start}. Move it into '${shown(root)}'`;
    if (/\.[cm]?js$/.test(file) && !allowJs) return `${start}. Make it a .ts file, or set \`allowJs\``;
    return undefined;
  }

  get #compilerOptions(): TsConfigJson.CompilerOptions {
    return this.#tsconfig?.config.compilerOptions ?? {};
  }

  /** The compiler's `rootDir`, if `file` is outside it. */
  #rootDirThatLacks(file: string): string | undefined {
    const { rootDir } = this.#compilerOptions;
    if (!this.#tsconfig || rootDir === undefined) return undefined;
    const root = resolve(dirname(this.#tsconfig.path), rootDir);
    return isWithin(file, root) ? undefined : root;
  }

  #pathTo(target: string): string {
    const path = relative(dirname(this.#out), target).replaceAll(sep, "/");
    return /^\.\.(\/|$)/.test(path) || isAbsolute(path) ? path : `./${path}`;
  }

  /** The path of `file` with the ending that the project's compiler or runtime expects in an import. */
  #spelling(file: string, written: string): string {
    if (!isTypeScript(file) || !isTypeScript(this.#out)) return file;
    const options = this.#tsconfig?.config.compilerOptions;
    if (!options) return isInDenoProject(this.#out) ? file : written;
    const followsNode = /^node(\d\d|next)$/i.test(options.module ?? "");
    if (options.rewriteRelativeImportExtensions || options.allowImportingTsExtensions) return file;
    if (options.noEmit && !followsNode) return file;
    // A project that can leave endings out may have a bundler that does not take `.js` for `.ts`.
    if (!followsNode && !/\.[cm]?[jt]sx?$/.test(written)) return written;
    return file.replace(/\.([cm]?)tsx?$/, ".$1js");
  }
}
