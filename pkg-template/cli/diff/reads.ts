// Whether a config's code reads files, and the strings that it could name them by.

import { dirname } from "node:path";
import { isPromptree, isRuntimeModule } from "../../node/config/packages.js";
import { namesIn, type ConfigSources, type Part } from "../../node/config/sources.js";
import { isManifest } from "./changed-files.js";
import { nameOf, sitesIn, stringsIn, type Site } from "./strings.js";

/**
 * How code gets at files, from the least to the most: it asks whether they exist, uses a package that might read
 * them, reads them itself, or runs a program.
 */
type Access = "probe" | "package" | "read" | "program";

export interface Reads {
  access: ReadonlySet<Access>;
  /** Each with the folder of its module. */
  strings: { text: string; folder: string }[];
}

/** The functions of Node, Deno and the usual packages. */
const FUNCTIONS: readonly [Access, RegExp][] = [
  ["probe", /^(exists|access|pathExists)Sync$/],
  [
    "read",
    /^(read(File|TextFile|J[Ss][Oo][Nn]|[dD]ir)(Sync)?|(open|opendir|l?stat|glob|Database)Sync|createReadStream)$/,
  ],
  ["program", /^(exec|execFile|spawn)Sync$/],
];

function accessByName(name: string): Access[] {
  return FUNCTIONS.filter(([, names]) => names.test(name)).map(([access]) => access);
}

function accessByImport(specifier: unknown): Access[] {
  if (typeof specifier !== "string") return ["read"];
  return isRuntimeModule(specifier) || isPromptree(specifier) ? [] : ["package"];
}

function accessAt({ node, part }: Site): Access[] {
  switch (node.type) {
    case "ImportSpecifier":
      return namesIn(node.imported).flatMap(accessByName);
    case "Property":
      return accessByName(nameOf(node.key) ?? "");
    case "ImportExpression":
      return accessByImport(Reflect.get(node.source, "value"));
    case "CallExpression":
      return nameOf(node.callee) === "require"
        ? accessByImport(Reflect.get(node.arguments[0] ?? {}, "value"))
        : [];
    case "Literal":
      return isImport(part) ? accessByImport(node.value) : [];
    default:
      return accessByName(nameOf(node) ?? "");
  }
}

/** Whether the part is the name of a package in an import. */
function isImport({ source, node }: Part): boolean {
  return source.statements.some((statement) => node && Reflect.get(statement, "source") === node);
}

/** Code that looks for a package.json wants its folder, and not what it says. */
function findsRoot({ source, node }: Part): boolean {
  return source.text.slice(node?.start, node?.end).split(/\W+/).flatMap(accessByName).includes("probe");
}

export function readsOf(
  sources: ConfigSources,
  parts: readonly Part[],
  originOf: (file: string) => string,
): Reads {
  const sites = sitesIn(parts);
  const unparsed = parts.filter(
    ({ source }) => source.statements.length === 0 && !source.file.endsWith(".json"),
  );
  const words = unparsed.flatMap(({ source }) => source.text.split(/\W+/));
  const access = new Set([...sites.flatMap(accessAt), ...words.flatMap(accessByName)]);
  if (access.size === 0) return { access, strings: [] };

  const written = stringsIn(sources, sites, originOf).filter(
    ({ text, part }) => !isImport(part) && !(text.endsWith("package.json") && findsRoot(part)),
  );
  // An imported JSON file may be a table of paths.
  const tabled = parts
    .filter(({ source }) => source.file.endsWith(".json") && !isManifest(source.file))
    .flatMap((part) =>
      Array.from(part.source.text.matchAll(/"([^"\s]+\/[^"\s]+)"/g), ([, text = ""]) => ({ text, part })),
    );
  const strings = [...written, ...tabled].map(({ text, part }) => ({
    text,
    folder: dirname(originOf(part.source.file)),
  }));
  return { access, strings };
}
