// Finding Rust, with shell scripts that stand in for rustup and for the compilers.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { temporaryFolder } from "../support/folders.js";

const scripts = new URL("../../scripts/", import.meta.url);
const PROGRAM = `import { output, script } from "${scripts}run.js";
import { useRust } from "${scripts}toolchain.js";
await script(() => (useRust(), console.log(output("rustc", ["--version"]))));`;

function writeProgram(path, body) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

function writeRust(sysroot, version) {
  for (const part of ["src", "wasm32-unknown-unknown"])
    mkdirSync(join(sysroot, "lib/rustlib", part), { recursive: true });
  writeProgram(
    join(sysroot, "bin/rustc"),
    `[ "$1" = --version ] && echo "rustc ${version}" || echo "${sysroot}"`,
  );
}

/** Runs `useRust` where the system's Rust 1.80 is on the PATH, beside a rustup that installs this version. */
function useRustWhenRustupGives(version) {
  const folder = temporaryFolder();
  const [system, managed] = [join(folder, "system"), join(folder, "managed")];
  writeRust(system, "1.80.0");
  writeRust(managed, version);
  writeProgram(
    join(system, "bin/rustup"),
    `case "$*" in
      "toolchain install 1.96 "*wasm32-unknown-unknown*rust-src) : > "${folder}/installed" ;;
      "which --toolchain 1.96 rustc") [ -e "${folder}/installed" ] && echo "${managed}/bin/rustc" ;;
      *) exit 1 ;;
    esac`,
  );
  const env = { PATH: join(system, "bin"), PROMPTREE_TOOLS: join(folder, "cache") };
  return spawnSync(process.execPath, ["--input-type=module", "--eval", PROGRAM], { env, encoding: "utf8" });
}

test("the Rust that rustup installs goes before the system's", () => {
  const { status, stdout, stderr } = useRustWhenRustupGives("1.96.0");
  assert.deepEqual({ status, stdout, stderr }, { status: 0, stdout: "rustc 1.96.0\n", stderr: "" });
});

test("another Rust on the PATH after that is named, and not used", () => {
  const { status, stdout, stderr } = useRustWhenRustupGives("1.97.0");
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  assert.match(
    stderr,
    /^error: The build needs Rust 1\.96 with rust-src .*managed\/bin\/rustc is rustc 1\.97\.0\n$/,
  );
});
