// The example app, which is run and type-checked against the current build.

import { join } from "node:path";
import { projectRoot, run } from "./run.js";

export const exampleFolder = join(projectRoot, "examples/support");
export const cli = join(projectRoot, "pkg/cli.js");

/** Writes the module that the app imports its prompts from. */
export function bundleExample() {
  run(process.execPath, [cli, "bundle"], { cwd: exampleFolder });
}

/** The arguments with which Node runs the app. Node 20 cannot run TypeScript by itself. */
export const exampleCommand = [
  join(projectRoot, "node_modules/jiti/lib/jiti-cli.mjs"),
  join(exampleFolder, "main.ts"),
];
