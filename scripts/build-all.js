import { buildWasm } from "./build-wasm.js";
import { useToolchain } from "./toolchain.js";

/** Installs the tools and builds pkg/. A wasm whose sources have not changed is kept. */
export async function buildAll({ quick = false } = {}) {
  useToolchain();
  await buildWasm("engine", { quick });
  await buildWasm("tools", { quick });
  // Imported late, because it needs the packages that `useToolchain` installs.
  const { buildPackage } = await import("./build-package.js");
  await buildPackage();
}
