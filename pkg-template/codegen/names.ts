// Keeps the module's names apart from the config's.

/** The words of a piece of source, which include every name that it uses. */
export function wordsOf(source: string): Set<string> {
  return new Set(source.match(/[\p{ID_Continue}$]+/gu));
}

export function freeName(name: string, taken: ReadonlySet<string>): string {
  return taken.has(name) ? freeName(`${name}_`, taken) : name;
}
