// Finds or installs the tools, and puts them on the PATH. What it installs is cached outside the checkout.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { StepError, installPackages, output, projectRoot, run, which } from "./run.js";

export const toolCache =
  process.env.PROMPTREE_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "promptree");

const RUST = "1.96";
export const WASM_TARGET = "wasm32-unknown-unknown";

/** @param {string} folder */
function addToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * Installs into a folder of the cache, unless that was done before, and returns that folder.
 * @param {string} name
 * @param {(folder: string) => void} install
 */
function cached(name, install) {
  const folder = join(toolCache, name);
  const finished = join(folder, ".installed");
  if (!existsSync(finished)) {
    console.error(`Installing ${name} into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(finished, "");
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
function cargoInstall(name, version, options = []) {
  const install = ["install", "--quiet", name, "--version", version, "--locked", ...UNOPTIMISED, ...options];
  const root = cached(`${name}-${version}`, (folder) =>
    run("cargo", [...install, "--root", folder], { minutes: 25 }),
  );
  return join(root, "bin");
}

/** The release build passes unstable flags, so it needs this very version, and the standard library's source. */
function rustCanBuildWasm() {
  const sysroot =
    output("rustc", ["--version"])?.startsWith(`rustc ${RUST}.`) && output("rustc", ["--print", "sysroot"]);
  return (
    Boolean(sysroot) && [WASM_TARGET, "src"].every((part) => existsSync(join(sysroot, "lib/rustlib", part)))
  );
}

function useRustup() {
  process.env.RUSTUP_TOOLCHAIN = RUST;
  if (rustCanBuildWasm()) return;
  const extras = ["--target", WASM_TARGET, "--component", "clippy,rustfmt,rust-src"];
  run("rustup", ["toolchain", "install", RUST, "--profile", "minimal", ...extras], { minutes: 5 });
  // The `rustc` on the PATH may be the system's or Homebrew's, which pays no heed to rustup.
  const compiler = output("rustup", ["which", "--toolchain", RUST, "rustc"]);
  if (compiler) addToPath(dirname(compiler));
}

/** Puts the Rust that the build needs first on the PATH. */
export function useRust() {
  if (rustCanBuildWasm()) return;
  // conda-forge comes first, because rustup hangs where it cannot reach its server.
  if (which("micromamba") || existsSync(join(toolCache, `rust-${RUST}`, ".installed"))) {
    const rust = ["rust", `rust-std-${WASM_TARGET}`, "rust-src"].map((name) => `${name}=${RUST}`);
    addToPath(conda(`rust-${RUST}`, [...rust, "wasm-pack"]));
  } else if (which("rustup")) {
    useRustup();
  } else {
    throw new StepError("Building promptree needs rustup or micromamba on the PATH");
  }
  if (rustCanBuildWasm()) return;
  const found = which("rustc")
    ? `${which("rustc")} is ${output("rustc", ["--version"])}`
    : "there is no rustc";
  throw new StepError(
    `The build needs Rust ${RUST} with rust-src and ${WASM_TARGET}. After installing that, ${found}`,
  );
}

/** Makes `cargo`, `wasm-pack`, `wasm-bindgen`, `wasm-opt` and the project's npm tools available. */
export function useToolchain() {
  installPackages();
  addToPath(join(projectRoot, "node_modules/.bin"));
  useRust();
  if (!which("wasm-pack")) addToPath(cargoInstall("wasm-pack", "0.13.1"));
  // The command must be of the very version that the crate is.
  const [, version] = /name = "wasm-bindgen"\r?\nversion = "(.*)"/.exec(
    readFileSync(join(projectRoot, "Cargo.lock"), "utf8"),
  );
  if (output("wasm-bindgen", ["--version"]) !== `wasm-bindgen ${version}`) {
    // Its one feature is TLS, for a test runner that here only talks to this machine.
    addToPath(cargoInstall("wasm-bindgen-cli", version, ["--no-default-features"]));
  }
}

/**
 * Installs Debian packages, where that can be done without asking.
 * @param {string[]} packages
 */
function aptInstall(packages) {
  if (process.getuid?.() !== 0 || !which("apt-get")) {
    throw new StepError(
      `The tests need ${packages.join(" and ")} on the PATH; install them and run this again`,
    );
  }
  run("apt-get", ["update"], { minutes: 5 });
  run("apt-get", ["install", "--yes", ...packages], { env: { DEBIAN_FRONTEND: "noninteractive" } });
}

/** The path of Chromium, with `chromedriver` on the PATH. */
export function useChromium() {
  const find = () => process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome");
  if (!find() || !which("chromedriver")) aptInstall(["chromium", "chromium-driver"]);
  return find();
}

/** The path of Deno. */
export function useDeno() {
  return which("deno") ?? join(conda("deno", ["deno"]), "deno");
}

/** The path of Node in this major version. */
export function useNode(/** @type {number} */ major) {
  if (process.versions.node.startsWith(`${major}.`)) return process.execPath;
  return join(conda(`node-${major}`, [`nodejs=${major}`]), "node");
}

/** The paths of Firefox and of its driver. */
export function useFirefox() {
  const found = { firefox: which("firefox", "firefox-esr"), geckodriver: which("geckodriver") };
  if (found.firefox && found.geckodriver) return found;
  const folder = conda("firefox", ["firefox", "geckodriver"]);
  const firefox = join(folder, "FirefoxApp/firefox");
  // conda-forge's build expects the system to have these libraries.
  if (!output(firefox, ["--version"])) aptInstall(["libgtk-3-0", "libasound2", "libx11-xcb1"]);
  return { firefox, geckodriver: join(folder, "geckodriver") };
}

/** Puts WebKitGTK's `WebKitWebDriver` on the PATH, and `Xvfb`, since that browser needs a display. */
export function useWebKit() {
  if (!which("WebKitWebDriver") || !which("Xvfb")) aptInstall(["webkit2gtk-driver", "xvfb"]);
}
