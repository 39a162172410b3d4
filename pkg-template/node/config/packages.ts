// Which package a file belongs to.

import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { ancestorsOf } from "../nesting.js";

/** The nearest folder with a package.json: this one, or one above it. */
export function packageOf(folder: string): string | undefined {
  return ancestorsOf(folder).find((each) => existsSync(join(each, "package.json")));
}

/** Whether Node takes the file for an ES module without looking into it. */
export function isDeclaredModule(path: string): boolean {
  if (/\.[cm][jt]s$/.test(path)) return /\.m[jt]s$/.test(path);
  const folder = packageOf(dirname(path));
  try {
    // `trim` drops a BOM, as Node does.
    return (
      folder !== undefined &&
      JSON.parse(readFileSync(join(folder, "package.json"), "utf8").trim()).type === "module"
    );
  } catch {
    // The runtime reports a broken package.json, if it needs one.
    return false;
  }
}

/** `path` is a real path, so a linked workspace package counts as part of the project. */
export function isInstalled(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

/** Whether only the runtime can find it, as with `node:fs` or `npm:zod`. */
export function isRuntimeModule(specifier: string): boolean {
  return isBuiltin(specifier) || /^(?!file:)[a-z]{2,}:/.test(specifier);
}

export function isPromptree(specifier: string): boolean {
  return /^promptree($|\/)/.test(specifier);
}
