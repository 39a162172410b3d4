// Running the programs that the build needs.

import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("..", import.meta.url));

/** A failure that its message explains in full. */
export class StepError extends Error {}

/**
 * Runs a program to its end, with its output on stderr so that a script's own result stands alone on stdout.
 * @param {string} program
 * @param {string[]} parameters
 * @param {{ minutes?: number, cwd?: string, env?: Record<string, string>, stdout?: boolean }} [options]
 */
export function run(program, parameters, { minutes = 15, cwd = projectRoot, env = {}, stdout = false } = {}) {
  const { status, error } = spawnSync(program, parameters, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", stdout ? 1 : 2, 2],
    timeout: minutes * 60_000,
    killSignal: "SIGKILL",
  });
  const command = [program, ...parameters].join(" ");
  if (error?.code === "ETIMEDOUT") throw new StepError(`\`${command}\` did not finish in ${minutes} min`);
  if (error || status !== 0) throw new StepError(`\`${command}\` failed${error ? `: ${error.message}` : ""}`);
}

/**
 * What a program prints, or nothing if it is missing or fails.
 * @param {string} program
 * @param {string[]} parameters
 * @returns {string | undefined}
 */
export function output(program, parameters) {
  const { status, stdout } = spawnSync(program, parameters, {
    cwd: projectRoot,
    encoding: "utf8",
    timeout: 30_000,
  });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The first of these programs that is on the PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Runs a script, and reports a failed step in one line.
 * @param {() => void | Promise<void>} steps
 */
export async function script(steps) {
  try {
    await steps();
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  }
}
