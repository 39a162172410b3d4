// Running the programs under test, each with a time limit and without telemetry.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { stripVTControlCharacters } from "node:util";

const QUIET = {
  DO_NOT_TRACK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  NO_COLOR: "1",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
  // Node would otherwise take a program that it runs for one of this run's test files.
  NODE_TEST_CONTEXT: undefined,
};

// A signal would end this process without its exit handlers, which stop the servers and remove the projects.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

/**
 * Runs a program to its end, and returns its stdout. If it fails, the error holds all that it printed.
 * @param {string} program
 * @param {string[]} parameters
 * @param {{ cwd: string, env?: Record<string, string>, minutes?: number }} options
 */
export function execute(program, parameters, { cwd, env, minutes = 5 }) {
  const { status, signal, error, stdout, stderr } = spawnSync(program, parameters, {
    cwd,
    env: { ...process.env, ...QUIET, ...env },
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: minutes * 60_000,
    killSignal: "SIGKILL",
  });
  if (status === 0 && !error) return stdout;
  const reason = error?.message ?? signal ?? `status ${status}`;
  throw new Error(`\`${[program, ...parameters].join(" ")}\` failed (${reason})\n${stdout}${stderr}`);
}

/**
 * Runs Node to its end, for a test that looks at a failure too.
 * @param {string[]} parameters
 * @param {import("node:child_process").SpawnSyncOptions} [options] `env` is added to this process's.
 */
export function runNode(parameters, { env, ...options } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, parameters, {
    encoding: "utf8",
    timeout: 120_000,
    env: { ...process.env, ...env },
    ...options,
  });
  return { status, stdout, stderr };
}

/** Everything that a child prints, as soon as that matches `pattern`, or as it stands when the child ends. */
function printedUntil(child, pattern) {
  return new Promise((resolve) => {
    let printed = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        printed += stripVTControlCharacters(text);
        if (pattern.test(printed)) resolve(printed);
      });
    }
    child.on("close", () => resolve(printed));
  });
}

/**
 * Starts a server, and waits until it prints something that matches `ready`, if that is given. `stop` ends its
 * children too.
 * @param {string} program
 * @param {string[]} parameters
 * @param {{ ready?: RegExp, cwd?: string, env?: Record<string, string>, minutes?: number }} options
 * @returns {Promise<{ match?: RegExpExecArray, stop: () => Promise<void> }>}
 */
export async function start(program, parameters, { ready, cwd, env, minutes = 2 }) {
  const child = spawn(program, parameters, {
    cwd,
    env: { ...process.env, ...QUIET, ...env },
    stdio: ready ? ["ignore", "pipe", "pipe"] : "ignore",
    detached: true,
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const kill = () => {
    process.off("exit", kill);
    try {
      process.kill(-child.pid, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  };
  process.prependListener("exit", kill);
  const stop = async () => {
    kill();
    await exited;
  };
  if (!ready) return { stop };

  const limit = setTimeout(kill, minutes * 60_000);
  const printed = await printedUntil(child, ready);
  clearTimeout(limit);
  const match = ready.exec(printed);
  if (!match) throw new Error(`\`${[program, ...parameters].join(" ")}\` did not start\n${printed}`);
  return { match, stop };
}
