// Running the programs that the build needs.

import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("..", import.meta.url));

/** A failure that its message explains in full. */
export class StepError extends Error {}

/** Loads a package when it is used, since this module is also what installs them. */
const require = createRequire(import.meta.url);

/** On Windows, npm's programs are `.cmd` shims, which Node's own function cannot start. */
const spawnSync = (/** @type {unknown[]} */ ...parameters) => require("cross-spawn").sync(...parameters);

/**
 * Runs `npm ci` in a folder, unless its packages are newer than its lock file.
 * @param {string} folder
 */
export function installPackages(folder = projectRoot) {
  const changed = (/** @type {string} */ path) =>
    statSync(join(folder, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (changed("node_modules/.package-lock.json") >= changed("package-lock.json")) return;
  // Scripts are off because the project's own `prepare` would start this build again.
  const command = "npm ci --ignore-scripts --include=dev";
  try {
    // The shell finds npm's shim, as cross-spawn will once it is installed.
    execSync(command, { cwd: folder, stdio: ["ignore", 2, 2], timeout: 15 * 60_000 });
  } catch (cause) {
    throw new StepError(`\`${command}\` failed`, { cause });
  }
}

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
  return names.map((name) => require("which").sync(name, { nothrow: true })).find(Boolean);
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
