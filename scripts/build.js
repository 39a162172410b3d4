// Usage: node scripts/build.js [--quick]

import { buildWasm } from "./build-wasm.js";
import { script } from "./run.js";
import { useToolchain } from "./toolchain.js";

await script(async () => {
  useToolchain();
  const quick = process.argv.includes("--quick");
  await buildWasm("engine", { quick });
  await buildWasm("tools", { quick });
  // Imported late, because it needs the packages that `useToolchain` installs.
  const { buildPackage } = await import("./build-package.js");
  await buildPackage();
});
