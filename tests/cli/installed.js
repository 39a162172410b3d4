// Projects that run the packed command line. It is installed once, in a folder above them.

import { folderWith } from "../support/folders.js";
import { runNode } from "../support/programs.js";
import { cliIn, installTarball } from "../support/tarball.js";
import { ENV } from "./project.js";

const home = installTarball();

export function installedProject(files) {
  const cwd = folderWith(files, home);
  const node = (parameters, env) => runNode(parameters, { cwd, env: { ...ENV, ...env } });
  /** `command` is a list of arguments, or a string of them with spaces between. */
  const run = (command, env) =>
    node([cliIn(home), ...(Array.isArray(command) ? command : command.split(" "))], env);
  return { cwd, node, run, json: (command) => JSON.parse(run(`${command} --json`).stdout) };
}
