// Installing programs. Apart from Debian's, they go into a cache outside the checkout.

import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { StepError, run, which } from "./run.js";

export const toolCache =
  process.env.PROMPTREE_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "promptree");

/** Is written last, so that an install which was interrupted starts again. */
const FINISHED = ".installed";

/** @param {string} name */
export function isCached(name) {
  return existsSync(join(toolCache, name, FINISHED));
}

/**
 * Installs into a folder of the cache, unless that was done before, and returns that folder.
 * @param {string} name
 * @param {(folder: string) => void} install
 */
function cached(name, install) {
  const folder = join(toolCache, name);
  if (!isCached(name)) {
    console.error(`Installing ${name} into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(join(folder, FINISHED), "");
  }
  return folder;
}

/**
 * Installs packages from conda-forge, and returns the folder of their programs.
 * @param {string} name
 * @param {string[]} packages
 */
export function conda(name, packages) {
  const prefix = cached(name, (folder) => {
    if (!which("micromamba")) throw new StepError(`${name} is needed; put it or micromamba on the PATH`);
    run("micromamba", [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      folder,
      "--channel",
      "conda-forge",
      ...packages,
    ]);
  });
  return join(prefix, process.platform === "win32" ? "Library/bin" : "bin");
}

/** These programs run for under a second in a build, and optimising them would take minutes. */
const UNOPTIMISED = ["--config", "profile.release.opt-level=0", "--config", "profile.release.lto='off'"];

/**
 * Builds a program from crates.io, and returns the folder that it is in.
 * @param {string} name
 * @param {string} version
 * @param {string[]} options
 */
export function cargoInstall(name, version, options = []) {
  const install = ["install", "--quiet", name, "--version", version, "--locked", ...UNOPTIMISED, ...options];
  const root = cached(`${name}-${version}`, (folder) =>
    run("cargo", [...install, "--root", folder], { minutes: 25 }),
  );
  return join(root, "bin");
}

/**
 * Installs Debian packages, where that can be done without asking.
 * @param {string[]} packages
 */
export function aptInstall(packages) {
  if (process.getuid?.() !== 0 || !which("apt-get")) {
    throw new StepError(
      `The tests need ${packages.join(" and ")} on the PATH; install them and run this again`,
    );
  }
  run("apt-get", ["update"], { minutes: 5 });
  run("apt-get", ["install", "--yes", ...packages], { env: { DEBIAN_FRONTEND: "noninteractive" } });
}
