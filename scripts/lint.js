import { buildAll } from "./build-all.js";
import { bundleExample, exampleFolder } from "./example.js";
import { run, script } from "./run.js";
import { WASM_TARGET } from "./toolchain.js";

await script(async () => {
  // The TypeScript imports what the wasm build generates.
  await buildAll();
  for (const manifest of ["Cargo.toml", "fuzz/Cargo.toml"]) {
    run("cargo", ["fmt", "--all", "--check", "--manifest-path", manifest]);
  }
  const wasm = ["--target", WASM_TARGET];
  for (const scope of [
    ["--all-targets"],
    [...wasm, "--workspace", "--all-targets"],
    [...wasm, "--workspace", "--no-default-features"],
    ["--manifest-path", "fuzz/Cargo.toml"],
  ]) {
    run("cargo", ["clippy", ...scope, "--", "--deny", "warnings"]);
  }
  run("prettier", ["--check", "."]);
  run("eslint", ["--max-warnings", "0", "."]);
  bundleExample();
  for (const project of [".", "www", exampleFolder]) run("tsc", ["--strict", "--project", project]);
});
