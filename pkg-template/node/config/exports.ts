// What an import gives to compiled code, which knows an ES module by its `__esModule`.

export type Exports = Record<string, unknown>;

/** Whatever CommonJS exports can be imported by name, so `fallback` answers for the names that `exports` lacks. */
function moduleOf(exports: Exports, fallback: unknown): Exports {
  return Object.create(fallback instanceof Object ? fallback : null, {
    // An inherited `then` would make `await` take the module for a promise.
    then: { value: undefined },
    ...Object.getOwnPropertyDescriptors(exports),
    __esModule: { value: true },
  });
}

/** Gives CommonJS and JSON a default export. */
export function asModule(exports: unknown): Exports {
  const named: Exports = Object(exports);
  return named["__esModule"] ? named : moduleOf({ ...named, default: exports }, exports);
}

/**
 * The exports of a module that the runtime loaded. For CommonJS that was compiled from an ES module, the default is
 * the whole `exports` if `asNode`, and otherwise the original default, as in bundlers.
 */
export function fromNamespace(namespace: Exports, asNode: boolean): Exports {
  const commonJs: Exports = Object(namespace["default"]);
  const unwraps = !asNode && commonJs["__esModule"] && "default" in commonJs;
  return moduleOf({ ...namespace, ...(unwraps ? commonJs : {}) }, namespace["default"]);
}

/** Makes the use of a name that is not exported an error. Compiled code would take it for `undefined`. */
export function withImportsChecked(
  exports: Exports,
  specifier: string,
  importedNames: readonly string[],
): Exports {
  return new Proxy(exports, {
    get(target, name: string) {
      if (name in target || !importedNames.includes(name)) return target[name];
      throw new SyntaxError(`'${specifier}' has no export named '${name}'`);
    },
  });
}
