// The config as code for the generated module. The module holds the config where it can, since `tsc` emits no file
// from outside its `rootDir`, and no one way to write an import of TypeScript suits both `tsc` and Deno.

import { parse, type Export, type Import } from "es-module-lexer/js";
import type { Options } from "../types.js";
import { dataLiteral, quoted } from "./literals.js";
import { freeName, wordsOf } from "./names.js";

export interface ConfigCode {
  /** Top-level statements. */
  text: string;
  /** The name that they give to the options. */
  name: string;
  /** Names that the rest of the module must not declare. */
  taken: ReadonlySet<string>;
}

/** What the module exports, or its types refer to, under a name that cannot change. */
const FIXED_NAMES = ["tree", "prompts", "Input", "Inputs", "Signatures", "PromptName", "InputsOf"];
const DECLARES_FIXED_TYPE =
  /\b(?:type|interface|class|enum|import\b[^;"']*?)\s*\b(?:Inputs?|Signatures|PromptName|InputsOf)\b/;
const USES_COMMONJS = /\brequire\s*[.(]|\bmodule\.exports\b|\b__(?:dir|file)name\b/;
const BARE_JSON_IMPORT = /^\s*import\s+[\w$]+\s+from\s*(["']).*?\.json\1(?!\s*(with|assert)\b)/gm;

export function dataCode(options: Options): ConfigCode {
  return {
    text: `// prettier-ignore\nconst config = ${dataLiteral(options)};`,
    name: "config",
    taken: new Set(),
  };
}

export function importingCode(specifier: string): ConfigCode {
  return { text: `import config from ${quoted(specifier)};`, name: "config", taken: new Set() };
}

/** A CommonJS config that requires nothing but promptree becomes an ES module. Any other stays one with an obstacle. */
export function asEsModule(source: string): string {
  return source
    .replace(/^const (\{[\w\s,]*\}) = require\((["']promptree["'])\)(?=;|$)/m, "import $1 from $2")
    .replace(/^module\.exports\s*=/m, "export default");
}

function fixedSpecifier(entry: Import): string | undefined {
  return entry.type === "dynamic" && entry.glob ? undefined : (entry.specifier ?? undefined);
}

/** What the source imports, apart from computed names. */
export function specifiersOf(source: string): string[] {
  return parse(source)[0].flatMap((entry) => fixedSpecifier(entry) ?? []);
}

function nameOf(entry: Export): string | undefined {
  return entry.type === "reexport-all" ? undefined : entry.name;
}

/** Whether an app could import something from it besides the options, such as state that its filters share. */
export function exportsMore(javaScript: string): boolean {
  return parse(javaScript)[1].some((entry) => nameOf(entry) !== "default");
}

/** The config's loader takes JSON without the attribute that Node and Deno insist on. */
export function withJsonAttributes(source: string): string {
  return source.replace(BARE_JSON_IMPORT, '$& with { type: "json" }');
}

/** Why the source would mean something else inside the module, if it would. */
export function obstacleIn(source: string): string | undefined {
  const [imports, exports] = parse(source);
  for (const entry of imports) {
    if (entry.type === "import-meta") {
      if (!source.startsWith(".env", entry.end)) return "it uses `import.meta`";
    } else if (fixedSpecifier(entry) === undefined) return "it imports a computed name";
  }
  const names = exports.flatMap((entry) => nameOf(entry) ?? []);
  if (USES_COMMONJS.test(source) || !names.includes("default")) return "it uses CommonJS";
  if (DECLARES_FIXED_TYPE.test(source) || names.some((name) => FIXED_NAMES.includes(name)))
    return `it uses one of the module's own names (${FIXED_NAMES.join(", ")})`;
  return undefined;
}

function withSpecifiers(source: string, repoint: (specifier: string) => string): string {
  let text = source;
  // From the end, so that the places of the others hold.
  for (const entry of [...parse(source)[0]].reverse()) {
    const specifier = fixedSpecifier(entry);
    if (specifier === undefined || repoint(specifier) === specifier) continue;
    // Only a dynamic import's range has the quotes in it.
    const quote = entry.type === "dynamic" ? 0 : 1;
    text = text.slice(0, entry.start - quote) + quoted(repoint(specifier)) + text.slice(entry.end + quote);
  }
  return text;
}

function withDefaultAs(name: string, source: string): string {
  const entry = parse(source)[1].find((each) => nameOf(each) === "default")!;
  if (entry.type === "reexport")
    return `${source}\nimport { ${entry.importName} as ${name} } from ${quoted(entry.from)};`;
  if (entry.type === "direct" && source.slice(entry.exportStart, entry.start).includes("{"))
    return `${source}\nconst ${name} = ${entry.localName};`;
  return `${source.slice(0, entry.exportStart)}const ${name} =${source.slice(entry.end)}`;
}

/** The source, in which `obstacleIn` has found nothing, with each import as `repoint` gives it. */
export function copiedCode(source: string, repoint: (specifier: string) => string): ConfigCode {
  const taken = wordsOf(source);
  const name = freeName("config", taken);
  return { text: withDefaultAs(name, withSpecifiers(source, repoint)).trim(), name, taken };
}
