// Chooses how the generated module gets the config: as data, as a copy of its source, or else by importing it.

import { isBuiltin } from "node:module";
import { dirname } from "node:path";
import {
  asEsModule,
  copiedCode,
  dataCode,
  exportsMore,
  importingCode,
  obstacleIn,
  specifiersOf,
  withJsonAttributes,
  type ConfigCode,
} from "../codegen/config-code.js";
import type { ModuleRequest } from "../codegen/module.js";
import { candidates, isFile, isTypeScript } from "./config/candidates.js";
import { isPromptree, packageOf } from "./config/packages.js";
import { readText, shown } from "./files.js";
import { ModuleImports, pathOfImport } from "./module-imports.js";
import type { Project } from "./project.js";

interface ModuleConfig {
  /** Undefined if there are no options. */
  config: ConfigCode | undefined;
  /** What will keep the module from running, and what to do about it. */
  warnings: string[];
}

/** A project, with all that its module needs but the templates. */
export interface ModuleProject extends Project, Omit<ModuleRequest, "trees"> {
  out: string;
  buildWarnings: string[];
}

function readSource(path: string): string {
  return readText(path).replace(/^#!.*/, "").replace(/\r\n?/g, "\n");
}

async function withoutTypes(source: string): Promise<string> {
  // Each parser takes time to load, which a project that has no use for it is spared.
  const { stripTypes } = await import("../codegen/strip-types.js");
  return stripTypes(source);
}

/** From another package, the name of a dependency may lead elsewhere or nowhere. */
function packageObstacle(source: string, configPath: string, out: string): string | undefined {
  if (packageOf(dirname(configPath)) === packageOf(dirname(out))) return undefined;
  const name = specifiersOf(source).find(
    (each) => !pathOfImport(each, configPath) && !isBuiltin(each) && !isPromptree(each),
  );
  return name && `it imports '${name}' and is in another package`;
}

function importWarning(file: string, out: string, imports: ModuleImports): string | undefined {
  if (!isTypeScript(file) || isTypeScript(out)) return imports.missingFromBuild(file);
  return `'${shown(out)}' imports '${shown(file)}', so it runs only where TypeScript does. For tsc, make \`out\` a .ts file`;
}

/** Whether a runtime could import the config as it stands, with no compiler to find or translate its files. */
function runsAsWritten(source: string, configPath: string): boolean {
  const isExact = (specifier: string): boolean => {
    const path = pathOfImport(specifier, configPath);
    return !path || (specifier.startsWith(".") && isFile(path) && !isTypeScript(path));
  };
  return !isTypeScript(configPath) && specifiersOf(source).every(isExact);
}

function codeConfig(source: string, configPath: string, out: string, imports: ModuleImports): ModuleConfig {
  const obstacle = obstacleIn(source) ?? packageObstacle(source, configPath, out);
  const warning = importWarning(configPath, out, imports);
  // A copy would have variables of its own, and miss what the app does to the exported ones.
  const isShared = exportsMore(source) && !warning && runsAsWritten(source, configPath);
  if (obstacle !== undefined || isShared) {
    return {
      config: importingCode(imports.specifier(configPath, configPath.replace(/ts$/, "js"))),
      warnings: warning ? [`${warning}. The module cannot hold a copy of the config, since ${obstacle}`] : [],
    };
  }
  const warnings = new Set<string>();
  const config = copiedCode(imports.mayRunUnbundled ? withJsonAttributes(source) : source, (specifier) => {
    const written = pathOfImport(specifier, configPath);
    if (written === undefined) return specifier;
    const file = candidates(written, configPath).find(isFile);
    // Declarations, or a file that the config has not needed yet.
    if (file === undefined) return imports.specifier(written, written);
    const missing = importWarning(file, out, imports);
    if (missing) warnings.add(missing);
    return imports.specifier(file, written);
  });
  return { config, warnings: [...warnings] };
}

async function chooseConfig(
  { configPath, options, out }: Project & { out: string },
  imports: ModuleImports,
): Promise<ModuleConfig> {
  if (configPath === undefined) return { config: undefined, warnings: [] };
  const source = asEsModule(readSource(configPath));
  const javaScript = isTypeScript(configPath) ? await withoutTypes(source) : source;
  const { ConfigSource } = await import("../codegen/config-source.js");
  const parsed = new ConfigSource(javaScript);
  if (parsed.isPlain()) {
    return { config: Object.keys(options).length > 0 ? dataCode(options) : undefined, warnings: [] };
  }
  const code = parsed.withoutToolKeys(isTypeScript(out) ? source : javaScript);
  return codeConfig(code, configPath, out, imports);
}

/**
 * The import from which the module's types learn the config's, unless the module's own copy has them. It has none in
 * a file of declarations, and JSDoc types mean nothing in a TypeScript file.
 */
function typesSource(
  { configPath, out }: Project & { out: string },
  imports: ModuleImports,
): string | undefined {
  if (configPath === undefined) return undefined;
  const copyHasTypes = isTypeScript(out) && (isTypeScript(configPath) || !imports.readsJavaScript());
  return copyHasTypes ? undefined : imports.typesSpecifier(configPath);
}

/** @throws PromptError if the config cannot be read. */
export async function prepareModule(project: Project & { out: string }): Promise<ModuleProject> {
  const imports = new ModuleImports(project.out);
  const { config, warnings } = await chooseConfig(project, imports);
  const missing = imports.missingFromBuild(project.out);
  return {
    ...project,
    config,
    configTypes: typesSource(project, imports),
    rootPaths: project.roots.map((root) => imports.link(root)),
    buildWarnings: missing ? [missing, ...warnings] : warnings,
  };
}
