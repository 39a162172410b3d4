// The disk as a config's code sees it. The wrappers stay for good, since a package may keep the functions that it
// finds when it loads.

import fs from "node:fs";
import Module from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { followLinks } from "../../../node/files.js";

function pathOf(given: unknown): string | undefined {
  if (given instanceof URL && given.protocol === "file:") return fileURLToPath(given);
  return typeof given === "string" ? resolve(given) : undefined;
}

/** Shows `intercept` the path of each call, which may give another to use in its place. */
function wrap(names: readonly string[], intercept: (path: string) => string | void): void {
  for (const functions of [fs, fs.promises]) {
    for (const name of names) {
      const original: unknown = Reflect.get(functions, name);
      if (typeof original !== "function") continue;
      const wrapper = new Proxy(original, {
        apply(target, self, [first, ...rest]) {
          const path = pathOf(first);
          return Reflect.apply(target, self, [(path && intercept(path)) ?? first, ...rest]);
        },
      });
      Reflect.set(functions, name, wrapper);
    }
  }
  // Not every runtime has this.
  Module.syncBuiltinESMExports?.();
}

/** Calls `note` with each file that is opened from now on. Only this shows what an installed package reads. */
export function watchReads(note: (path: string) => void): void {
  wrap(["readFile", "readFileSync", "open", "openSync"], note);
}

/** Gives a copy the times and the identity of its original, if `originalOf` knows one. */
export function keepStats(originalOf: (copy: string) => string | undefined): void {
  const { lstatSync } = fs;
  const isFile = (path: string): boolean => fs.existsSync(path) && lstatSync(path).isFile();
  const original = (path: string): string | undefined =>
    isFile(path) ? originalOf(followLinks(path)) : undefined;
  wrap(["stat", "statSync"], (path) => original(followLinks(path)));
  wrap(["lstat", "lstatSync"], original);
}
