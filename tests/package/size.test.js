import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const wasm = readFileSync(new URL("../../pkg/engine.wasm", import.meta.url));

test("engine.wasm is at most 350 KB gzipped", () => {
  const { length } = gzipSync(wasm, { level: 9 });
  assert.ok(length <= 350_000, `it is ${length} bytes; a --quick build is larger`);
});

test("engine.wasm holds no path of the machine that built it", () => {
  assert.deepEqual(
    [homedir() + "/", ".cargo/"].filter((path) => wasm.includes(path)),
    [],
  );
});
