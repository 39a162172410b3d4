// Finds or installs what the build needs, and puts it on the PATH.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { cargoInstall, conda, isCached } from "./install.js";
import { StepError, installPackages, output, projectRoot, run, which } from "./run.js";

const RUST = "1.96";
export const WASM_TARGET = "wasm32-unknown-unknown";

/** @param {string} folder */
function addToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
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
  if (which("micromamba") || isCached(`rust-${RUST}`)) {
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
