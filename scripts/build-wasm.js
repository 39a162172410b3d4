// Builds the two wasm modules, and what the TypeScript imports of each, into pkg-template/generated/.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { projectRoot, run } from "./run.js";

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

/** Panic locations would otherwise hold the folders of whoever built the package. */
function anonymousPaths() {
  const prefixes = [join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src")].flatMap(
    (registry) => (existsSync(registry) ? readdirSync(registry).map((index) => join(registry, index)) : []),
  );
  const flags = prefixes.map((prefix) => `--remap-path-prefix=${prefix}=`);
  return ["--config", `target.wasm32-unknown-unknown.rustflags=${JSON.stringify(flags)}`];
}

/** wasm-bindgen's glue holds one instance in module state. Inside a function, it can start any number. */
async function writeInstantiate(/** @type {string} */ folder) {
  const { build } = await import("esbuild");
  const glue = readFileSync(join(folder, "promptree.js"), "utf8");
  const names = [...glue.matchAll(/^export function (\w+)/gm)].map(([, name]) => name).join(", ");
  const { outputFiles } = await build({
    stdin: {
      contents: `import { initSync, ${names} } from "./promptree.js"; exported = { ${names}, memory: initSync({ module: wasmModule }).memory };`,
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
export function instantiate(...parameters: unknown[]): typeof Glue & { memory: WebAssembly.Memory };\n`,
  );
}

/**
 * @param {"engine" | "tools"} name
 * @param {{ quick: boolean }} options `quick` skips the optimisations that take most of the time.
 */
export async function buildWasm(name, { quick }) {
  const folder = join(generated, name);
  const stamp = join(folder, "fingerprint");
  const profile = quick ? ["--profile", "quick", "--no-opt"] : ["--release"];
  const current = fingerprint(profile.join(" "));
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return;

  run("cargo", ["fetch", "--locked", "--quiet"], { minutes: 5 });
  const features = name === "engine" ? ["--no-default-features"] : [];
  const options = ["--mode", "no-install", "--target", "web", "--no-pack", "--out-dir", folder, ...profile];
  run("wasm-pack", ["--quiet", "build", ...options, "--", "--locked", ...features, ...anonymousPaths()]);

  const base64 = readFileSync(join(folder, "promptree_bg.wasm")).toString("base64");
  writeFileSync(join(folder, "base64.js"), `export default "${base64}";\n`);
  writeFileSync(join(folder, "base64.d.ts"), "declare const base64: string;\nexport default base64;\n");
  await writeInstantiate(folder);
  writeFileSync(stamp, current);
}
