import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { projectRoot } from "../../scripts/run.js";

const wasm = readFileSync(new URL("../../pkg/engine.wasm", import.meta.url));
const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;

function browserBundle() {
  const stdin = { contents: 'export * from "promptree";', resolveDir: projectRoot };
  const options = { bundle: true, minify: true, format: "esm", platform: "browser", write: false };
  return buildSync({ stdin, ...options }).outputFiles[0].contents;
}

test("engine.wasm is at most 335 KB gzipped", () => {
  const length = gzipped(wasm);
  assert.ok(length <= 335_000, `it is ${length} bytes; a --quick build is larger`);
});

test("a browser bundle of the default entry is at most 360 KB gzipped", () => {
  const length = gzipped(browserBundle());
  assert.ok(length <= 360_000, `it is ${length} bytes; a --quick build is larger`);
});

test("a browser bundle is at most 6% larger than engine.wasm, gzipped", () => {
  const ratio = gzipped(browserBundle()) / gzipped(wasm);
  assert.ok(ratio <= 1.06, `it is ${ratio} times as large`);
});

test("engine.wasm holds no path of the machine that built it", () => {
  assert.deepEqual(
    [homedir() + "/", ".cargo/"].filter((path) => wasm.includes(path)),
    [],
  );
});
