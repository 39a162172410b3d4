// What an import gives to compiled code, which knows an ES module by its `__esModule`.

import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { SourceError } from "./error.js";

type Exports = Record<string, unknown>;

/**
 * The exports of a module that the runtime loaded. Those of CommonJS can all be imported by name. Where it was compiled
 * from an ES module, the default is the whole `exports` if `asNode`, and otherwise the original default, as in bundlers.
 */
export function fromNamespace(namespace: Exports, asNode: boolean): Exports {
  const commonJs: Exports = Object(namespace["default"]);
  const unwrapped = !asNode && commonJs["__esModule"] && "default" in commonJs;
  const exports = { ...namespace, ...(unwrapped ? commonJs : {}) };
  return Object.create(commonJs, { ...Object.getOwnPropertyDescriptors(exports), __esModule: { value: true } });
}

/** Makes the use of a name that is not exported an error. Compiled code would take it for `undefined`. */
export function checked(exports: unknown, specifier: string, importedNames: readonly string[]): unknown {
  if (importedNames.length === 0 || !Object(exports).__esModule) return exports;
  return new Proxy(exports as Exports, {
    get(target, name: string) {
      if (name in target || !importedNames.includes(name)) return target[name];
      throw new SyntaxError(`'${specifier}' has no export named '${name}'`);
    },
  });
}

/** @throws SourceError */
export function parseJsonModule(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return JSON.parse(text);
  const line = text.slice(0, first.offset).split("\n").length;
  throw new SourceError(`It is not valid JSON (${printParseErrorCode(first.error)})`, file, line);
}
