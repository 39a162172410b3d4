// Projects that have the package installed, and the `promptree` command in them.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { start } from "../support/programs.js";
import { installTarball } from "../support/tarball.js";

export const SUPPORT = new URL("../../examples/support", import.meta.url);

let installation;
let count = 0;

/**
 * Makes a project. All of a process's projects are folders of one installation.
 * @param {URL | Record<string, string | Buffer>} files A folder to copy, or the content of each path.
 */
export function makeProject(files) {
  installation ??= installTarball();
  const folder = join(installation, `project-${++count}`);
  const cli = join(installation, "node_modules/promptree/pkg/cli.js");
  const home = { XDG_STATE_HOME: join(installation, "state") };
  const project = {
    /** Installs a copy of a package from a folder of this repository, without its dependencies. */
    install(name, from = ".") {
      const source = new URL(`../../${from}/node_modules/${name}`, import.meta.url);
      cpSync(source, join(folder, "node_modules", name), { recursive: true });
    },
    installEsbuild() {
      for (const name of ["esbuild", "@esbuild"]) project.install(name);
    },
    folder,
    at: (path) => join(folder, path),
    read: (path) => readFileSync(join(folder, path), "utf8"),
    write(path, content) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    },
    /** Runs `promptree preview` to its end. */
    run: (...parameters) => project.command("preview", ...parameters),
    command: (...parameters) =>
      spawnSync(process.execPath, [cli, ...parameters], {
        cwd: folder,
        env: { ...process.env, ...home },
        encoding: "utf8",
        timeout: 60_000,
      }),
    /** Starts `promptree preview`, and returns its URL. */
    async serve(t, port = 0, env = {}) {
      const command = [cli, "preview", "--port", String(port)];
      const { match, stop } = await start(process.execPath, command, {
        cwd: folder,
        env: { ...home, ...env },
        ready: /http:\S+\//,
      });
      t.after((project.stop = stop));
      return match[0];
    },
  };
  if (files instanceof URL)
    cpSync(files, folder, { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  else for (const [path, content] of Object.entries(files)) project.write(path, content);
  if (files === SUPPORT) project.install("zod");
  return project;
}
