// Builds the package, and runs the example app or opens it in the preview.
// Usage: node scripts/start.js [preview [option…]]

import { spawnSync } from "node:child_process";
import { buildAll } from "./build-all.js";
import { bundleExample, cli, exampleCommand, exampleFolder } from "./example.js";
import { run, script } from "./run.js";

await script(async () => {
  await buildAll();
  const command = process.argv.slice(2);
  if (command.length > 0) {
    process.exitCode =
      spawnSync(process.execPath, [cli, ...command], { cwd: exampleFolder, stdio: "inherit" }).status ?? 0;
  } else {
    bundleExample();
    run(process.execPath, exampleCommand, { stdout: true });
    console.error("\nThese come from examples/support. To edit them in a page, run `npm run preview`.");
  }
});
