// Builds the package, and runs the example app or opens it in the preview.
// Usage: node scripts/start.js [preview [option…]]

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildAll } from "./build-all.js";
import { projectRoot, run, script } from "./run.js";

await script(async () => {
  await buildAll();
  const cwd = join(projectRoot, "examples/support");
  const command = process.argv.slice(2);
  if (command.length > 0) {
    process.exitCode =
      spawnSync(process.execPath, [join(projectRoot, "pkg/cli.js"), ...command], { cwd, stdio: "inherit" })
        .status ?? 0;
  } else {
    run(process.execPath, ["main.js"], { cwd, stdout: true });
    console.error("\nThese come from examples/support. To edit them in a page, run `npm run preview`.");
  }
});
