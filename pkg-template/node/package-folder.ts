import { createRequire } from "node:module";
import { dirname } from "node:path";

/** Where promptree's own built files are. */
export function packageFolder(): string {
  return dirname(createRequire(import.meta.url).resolve("promptree/engine.wasm"));
}
