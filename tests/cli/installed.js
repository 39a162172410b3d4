// Projects that run the packed command line. It is installed once, in a folder above them.

import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { write } from "../node/folder.js";
import { installTarball } from "../support/tarball.js";
import { ENV } from "./project.js";

const home = installTarball();

const CLI = join(home, "node_modules/promptree/pkg/cli.js");

export function installedProject(files) {
  const cwd = mkdtempSync(join(home, "app-"));
  write(cwd, files);

  function node(parameters, env) {
    const options = { cwd, encoding: "utf8", timeout: 120_000, env: { ...process.env, ...ENV, ...env } };
    const { status, stdout, stderr } = spawnSync(process.execPath, parameters, options);
    return { status, stdout, stderr };
  }

  /** `command` is a list of arguments, or a string of them with spaces between. */
  const run = (command, env) => node([CLI, ...(Array.isArray(command) ? command : command.split(" "))], env);
  return { cwd, node, run, json: (command) => JSON.parse(run(`${command} --json`).stdout) };
}
