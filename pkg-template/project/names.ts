// The names that mean something in a project's folder.

/** A folder may have one of these. */
export const CONFIG_NAMES = ["js", "mjs", "ts", "mts"].map((ending) => `promptree.config.${ending}`);

/** These look like a config, and must not be passed over in silence. */
export const UNREAD_CONFIG_NAMES = ["cts", "cjs", "json"].map((ending) => `promptree.config.${ending}`);

/** Without an `outDir`, tsc writes each file's JavaScript beside it. */
export function withoutCompiled(paths: readonly string[]): string[] {
  return paths.filter((path) => !(path.endsWith("js") && paths.includes(path.replace(/js$/, "ts"))));
}

/** Where no root is named, the first of these that exists is the root. */
export const DEFAULT_ROOTS = ["prompts", "app/prompts"] as const;

export const EXAMPLES_ENDING = ".examples.json";

export function isHidden(name: string): boolean {
  return name.startsWith(".");
}

/** Whether a file or folder of this name is no part of a root. */
export function isPassedOver(name: string): boolean {
  return isHidden(name) || name === "node_modules";
}
