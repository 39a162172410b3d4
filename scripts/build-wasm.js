// Builds the two wasm modules, and what the TypeScript imports of each, into pkg-template/generated/.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { projectRoot, run } from "./run.js";
import { WASM_TARGET } from "./toolchain.js";

export const generated = join(projectRoot, "pkg-template/generated");

/** A hash of all that the wasm is built from. */
function fingerprint(/** @type {string} */ profile) {
  const hash = createHash("sha256").update(profile);
  const sources = readdirSync(join(projectRoot, "src"), { recursive: true }).map((file) => join("src", file));
  for (const file of [
    ...sources.sort(),
    "Cargo.toml",
    "Cargo.lock",
    ".cargo/config.toml",
    "scripts/build-wasm.js",
  ]) {
    const path = join(projectRoot, file);
    if (statSync(path).isFile()) hash.update(file).update(readFileSync(path));
  }
  return hash.digest("hex");
}

/** What makes the standard library small: built for size, and with no message or location for a panic. */
const SMALL_STD = [
  "-Zbuild-std=std,panic_abort",
  "-Zbuild-std-features=optimize_for_size",
  "--config",
  `target.${WASM_TARGET}.rustflags=["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none"]`,
];

/** Inlining and merging make the file smaller but its gzip larger. Sorting by name puts like next to like. */
const SMALL_GZIP = [
  "-Oz",
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];

/**
 * The steps of `wasm-pack build`, which cannot be told to leave out the rlib. With an rlib, cargo skips LTO.
 * @param {string} folder
 * @param {string[]} cargoOptions
 */
function compileRelease(folder, cargoOptions) {
  const library = ["--lib", "--crate-type", "cdylib", "--release", "--target", WASM_TARGET];
  run("cargo", ["rustc", "--quiet", ...library, ...cargoOptions, ...SMALL_STD], {
    env: { RUSTC_BOOTSTRAP: "1" },
  });
  const compiled = resolve(
    projectRoot,
    process.env.CARGO_TARGET_DIR ?? "target",
    WASM_TARGET,
    "release/promptree.wasm",
  );
  run("wasm-bindgen", ["--target", "web", "--omit-default-module-path", "--out-dir", folder, compiled]);
  const wasm = join(folder, "promptree_bg.wasm");
  run("wasm-opt", [...SMALL_GZIP, wasm, "--output", wasm]);
}

/**
 * @param {string} folder
 * @param {string[]} cargoOptions
 */
function compileQuickly(folder, cargoOptions) {
  const options = ["--mode", "no-install", "--target", "web", "--no-pack", "--no-opt", "--profile", "quick"];
  run("wasm-pack", ["--quiet", "build", ...options, "--out-dir", folder, "--", ...cargoOptions]);
}

/** wasm-bindgen's glue holds one instance in module state. Inside a function, it can start any number. */
async function writeInstantiate(/** @type {string} */ folder) {
  const { build } = await import("esbuild");
  const glue = readFileSync(join(folder, "promptree.js"), "utf8");
  const names = [...glue.matchAll(/^export function (\w+)/gm)].map(([, name]) => name).join(", ");
  const { outputFiles } = await build({
    stdin: {
      contents: `import { initSync, ${names} } from "./promptree.js"; const { memory, __stack_pointer: stackPointer } = initSync({ module: wasmModule });
        exported = { ${names}, memory, stackPointer };`,
      resolveDir: folder,
    },
    absWorkingDir: folder,
    bundle: true,
    format: "esm",
    write: false,
  });
  const body = `let exported;\n${outputFiles[0].text}return exported;`;
  writeFileSync(
    join(folder, "instantiate.js"),
    `export function instantiate(wasmModule, host, TextDecoder, TextEncoder) {\n${body}\n}\n`,
  );
  writeFileSync(
    join(folder, "instantiate.d.ts"),
    `import type * as Glue from "./promptree.js";
export function instantiate(...parameters: unknown[]): typeof Glue & { memory: WebAssembly.Memory; stackPointer: WebAssembly.Global };\n`,
  );
}

/**
 * @param {"engine" | "tools"} name
 * @param {{ quick: boolean }} options `quick` skips the optimisations that take most of the time.
 */
export async function buildWasm(name, { quick }) {
  const folder = join(generated, name);
  const stamp = join(folder, "fingerprint");
  const current = fingerprint(quick ? "quick" : "release");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;

  console.error(`Building the ${name} wasm`);
  (quick ? compileQuickly : compileRelease)(
    folder,
    name === "engine" ? ["--locked", "--no-default-features"] : ["--locked"],
  );

  const base64 = readFileSync(join(folder, "promptree_bg.wasm")).toString("base64");
  writeFileSync(join(folder, "base64.js"), `export default "${base64}";\n`);
  writeFileSync(join(folder, "base64.d.ts"), "declare const base64: string;\nexport default base64;\n");
  await writeInstantiate(folder);
  writeFileSync(stamp, current);
}
