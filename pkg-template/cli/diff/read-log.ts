// Which files code really opens. Only this shows what an installed package reads for a config.

import fs from "node:fs";
import Module from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

let log: Set<string> | undefined;
let isListening = false;

function note(path: unknown): void {
  if (typeof path === "string") log?.add(resolve(path));
  else if (path instanceof URL && path.protocol === "file:") log?.add(fileURLToPath(path));
}

/** The wrappers stay for good, since a package may keep the functions that it finds when it loads. */
function listen(): void {
  for (const functions of [fs, fs.promises]) {
    for (const name of ["readFile", "readFileSync", "open", "openSync"]) {
      const original: unknown = Reflect.get(functions, name);
      if (typeof original !== "function") continue;
      const noting = new Proxy(original, {
        apply(target, self, parameters) {
          note(parameters[0]);
          return Reflect.apply(target, self, parameters);
        },
      });
      Reflect.set(functions, name, noting);
    }
  }
  // Not every runtime has this.
  Module.syncBuiltinESMExports?.();
  isListening = true;
}

/** Adds each path that is opened to `paths`, until the function that it returns is called. */
export function logReads(paths: Set<string>): () => void {
  if (!isListening) listen();
  log = paths;
  return () => (log = undefined);
}
