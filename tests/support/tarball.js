// The package as users get it: packed from the current build, and installed in a project outside the checkout.

import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../../scripts/run.js";
import { temporaryFolder } from "./folders.js";
import { execute } from "./programs.js";

let tarball;

/** The path of the tarball, which is packed once in each process. */
export function packTarball() {
  if (!tarball) {
    const folder = temporaryFolder();
    const options = ["--ignore-scripts", "--json", "--pack-destination", folder];
    const [{ filename }] = JSON.parse(execute("npm", ["pack", ...options], { cwd: projectRoot }));
    tarball = join(folder, filename);
  }
  return tarball;
}

/**
 * Makes a temporary project with promptree installed, and returns its path.
 * @param {...(string | URL)} folders What the project starts as a copy of, apart from any `*.test.js`. The packages
 *   of a package.json there are installed too. Without one, the project is one of ES modules.
 */
export function installTarball(...folders) {
  const cwd = temporaryFolder();
  for (const folder of folders) {
    cpSync(folder, cwd, { recursive: true, filter: (path) => !path.endsWith(".test.js") });
  }
  if (!existsSync(join(cwd, "package.json"))) {
    writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }\n');
  }
  const options = ["--ignore-scripts", "--prefer-offline", "--include=dev"];
  execute("npm", ["install", ...options, packTarball()], { cwd, minutes: 10 });
  return cwd;
}

/** The command line that is installed in a project. */
export function cliIn(/** @type {string} */ project) {
  return join(project, "node_modules/promptree/pkg/cli.js");
}
