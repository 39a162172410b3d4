// The page's own files, which the build puts in the package.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import toolsWasm from "../generated/tools/base64.js";
import { packageFolder } from "../node/package-folder.js";

/** By the name that the page asks for. */
export function readAssets(): Map<string, Buffer> {
  const folder = join(packageFolder(), "preview");
  const assets = new Map<string, Buffer>([
    ["engine.wasm", readFileSync(join(packageFolder(), "engine.wasm"))],
    ["tools-wasm.js", Buffer.from(`export default "${toolsWasm}";\n`)],
  ]);
  for (const name of readdirSync(folder)) assets.set(name, readFileSync(join(folder, name)));
  return assets;
}
