// The page's own files, which the build puts in the package.

import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import toolsWasm from "../generated/tools/base64.js";

/** By the name that the page asks for. */
export function readAssets(): Map<string, Buffer> {
  const engine = createRequire(import.meta.url).resolve("promptree/engine.wasm");
  const folder = join(dirname(engine), "preview");
  const assets = new Map<string, Buffer>([
    ["engine.wasm", readFileSync(engine)],
    ["tools-wasm.js", Buffer.from(`export default "${toolsWasm}";\n`)],
  ]);
  for (const name of readdirSync(folder)) assets.set(name, readFileSync(join(folder, name)));
  return assets;
}
