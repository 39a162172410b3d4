// Turns a TypeScript or JavaScript module into a function, with jiti.

import { runInThisContext } from "node:vm";
import { createJiti, type Jiti, type JitiOptions } from "jiti";
import { readText } from "../files.js";
import { isTypeScript } from "./candidates.js";
import { SourceError } from "./error.js";

/** What compiled code expects to have in scope. jiti chooses these names, so its version is pinned. */
export interface Scope {
  exports: unknown;
  module: { exports: unknown };
  require: (specifier: string) => unknown;
  jitiImport: (specifier: string) => Promise<unknown>;
  jitiESMResolve: (specifier: string) => string;
  __filename: string;
  __dirname: string;
}

export interface Compiled {
  /** It ends in its source map. */
  code: string;
  /** The names that the module imports, by specifier. Some may be types. */
  importedNames: Map<string, string[]>;
}

/** The parts of Babel's syntax tree that are read here. */
interface Statement {
  source?: { value: string } | null;
  specifiers?: { type: string; imported?: { name?: string } }[];
}

/** In place of a module that does not parse, jiti gives this assignment, with JSON on the right. */
const FAILURE = "exports.__JITI_ERROR__ = ";

export function jitiFor(file: string, options?: JitiOptions): Jiti {
  return createJiti(file, { fsCache: false, interopDefault: false, sourceMaps: false, ...options });
}

/**
 * Only code that is `async` may have a top-level `await`.
 * @throws SourceError if the file does not parse.
 */
export function compile(file: string, { async }: { async: boolean }): Compiled {
  const importedNames = new Map<string, string[]>();
  const noteImports = {
    visitor: {},
    pre({ ast }: { ast: { program: { body: Statement[] } } }): void {
      for (const { source, specifiers = [] } of ast.program.body) {
        if (!source) continue;
        const names = specifiers.flatMap(({ type, imported }) =>
          type === "ImportDefaultSpecifier" ? "default" : (imported?.name ?? []),
        );
        importedNames.set(source.value, [...(importedNames.get(source.value) ?? []), ...names]);
      }
    },
  };
  const code = jitiFor(file).transform({
    source: readText(file).replace(/^#!/, "//"),
    filename: file,
    ts: isTypeScript(file),
    jsx: file.endsWith("x"),
    async,
    babel: { plugins: [noteImports], sourceMaps: "inline", sourceFileName: file },
  });
  if (!code.startsWith(FAILURE)) return { code, importedNames };
  const { line, message } = JSON.parse(code.slice(FAILURE.length)) as { line: number; message: string };
  throw new SourceError(`SyntaxError: ${message.trim()}`, file, line);
}

export function execute(code: string, scope: Scope, { async }: { async: boolean }): unknown {
  const wrapped = `(${async ? "async " : ""}function (${Object.keys(scope).join(", ")}) {${code}\n})`;
  return runInThisContext(wrapped, { filename: scope.__filename, displayErrors: false })(
    ...Object.values(scope),
  );
}
