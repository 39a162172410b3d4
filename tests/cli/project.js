// A temporary project in which the built command line runs.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectRoot } from "../../scripts/run.js";
import { folderWith, write } from "../support/folders.js";
import { execute, runNode } from "../support/programs.js";

const CLI_PATH = "pkg/cli.js";

export const CLI = join(projectRoot, CLI_PATH);

/** No one's own settings of Git or of colours may change a result. */
export const ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  FORCE_COLOR: undefined,
  NO_COLOR: undefined,
};

/** @param {string} installed The folder of the package to run. */
export function project(files = {}, installed = projectRoot) {
  const cwd = folderWith({ "package.json": '{ "type": "module" }', ...files });
  mkdirSync(join(cwd, "node_modules"), { recursive: true });
  symlinkSync(installed, join(cwd, "node_modules/promptree"));

  /** `command` is a list of arguments, or a string of them with spaces between. */
  function run(command, { env, ...options } = {}) {
    const parameters = Array.isArray(command) ? command : command.split(" ");
    return runNode([join(installed, CLI_PATH), ...parameters], { cwd, env: { ...ENV, ...env }, ...options });
  }

  function succeeds(command, options) {
    const result = run(command, options);
    assert.equal(result.status, 0, result.stdout + result.stderr);
    return result;
  }

  const git = (...parameters) =>
    execute("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...parameters], {
      cwd,
      env: ENV,
    });

  return {
    cwd,
    run,
    succeeds,
    git,
    /** Asserts that the command prints this one error and no result. */
    fails: (command, message, status = 1) =>
      assert.deepEqual(run(command), { status, stdout: "", stderr: `error: ${message}\n` }),
    write: (changes) => write(cwd, changes),
    read: (path) => readFileSync(join(cwd, path), "utf8"),
    import: (path) => import(pathToFileURL(join(cwd, path))),
    commit() {
      write(cwd, { ".gitignore": "node_modules\ndist\n" });
      git("init", "--quiet");
      git("add", "--all");
      git("commit", "--quiet", "--message", "test");
    },
  };
}

/** A `project` whose files are committed. */
export function committed(files, installed) {
  const app = project(files, installed);
  app.commit();
  return app;
}
