// Builds the two wasm modules, and what the TypeScript imports of each, into pkg-template/generated/.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodePrintable } from "./printable.js";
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
    "wasm/Cargo.toml",
    "wasm/src/lib.rs",
    ".cargo/config.toml",
    "scripts/build-wasm.js",
    "scripts/printable.js",
  ]) {
    const path = join(projectRoot, file);
    if (statSync(path).isFile()) hash.update(file).update(readFileSync(path));
  }
  return hash.digest("hex");
}

/** What makes the standard library small: built for size, with no text for a panic or for a derived `Debug`. */
const SMALL_STD = [
  "-Zbuild-std=std,panic_abort",
  "-Zbuild-std-features=optimize_for_size",
  // Every render pushes to vectors, which for size would go through five calls to allocate. This costs 3 KB.
  "--config",
  "profile.release.package.alloc.opt-level=2",
  "--config",
  `target.${WASM_TARGET}.rustflags=["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none", "-Zfmt-debug=shallow"]`,
];

/**
 * Builds the crate in wasm/, whose manifest has the options for wasm-bindgen and wasm-opt.
 * @param {string} folder
 * @param {{ tools: boolean, quick: boolean }} options
 */
function compile(folder, { tools, quick }) {
  const profile = quick ? ["--profile", "quick"] : ["--release"];
  const output = ["--target", "web", "--no-pack", "--out-dir", folder, "--out-name", "promptree"];
  const cargo = ["--locked", ...(tools ? ["--features", "tools"] : []), ...(quick ? [] : SMALL_STD)];
  run(
    "wasm-pack",
    ["--quiet", "build", "wasm", "--mode", "no-install", ...profile, ...output, "--", ...cargo],
    {
      env: quick ? {} : { RUSTC_BOOTSTRAP: "1" },
    },
  );
}

/**
 * Writes a module whose default export is `value`, and its declaration.
 * @param {string} path Without an extension.
 * @param {string} type
 * @param {unknown} value
 */
function writeConstant(path, type, value) {
  writeFileSync(`${path}.js`, `export default ${JSON.stringify(value)};\n`);
  writeFileSync(`${path}.d.ts`, `declare const value: ${type};\nexport default value;\n`);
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
  compile(folder, { tools: name === "tools", quick });

  const wasm = readFileSync(join(folder, "promptree_bg.wasm"));
  writeConstant(join(folder, "base64"), "string", wasm.toString("base64"));
  if (name === "engine") {
    const type = 'import("../../engine/printable.js").Printable';
    writeConstant(join(folder, "printable"), type, encodePrintable(wasm));
  }
  await writeInstantiate(folder);
  writeFileSync(stamp, current);
}
