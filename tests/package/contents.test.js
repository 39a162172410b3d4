// What the packed package holds.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { execute } from "../support/programs.js";
import { installTarball } from "../support/tarball.js";

const app = installTarball();
const root = join(app, "node_modules/promptree");
const read = (file) => readFileSync(join(root, file), "utf8");
const modules = readdirSync(join(root, "pkg"), { recursive: true })
  .map((file) => join("pkg", file))
  .filter((file) => file.endsWith(".js"));

const pathsIn = (field) =>
  typeof field === "string" ? [join(field)] : Object.values(field).flatMap(pathsIn);

test("an entry loads every module", () => {
  const { exports, bin } = JSON.parse(read("package.json"));
  const started = ["pkg/diff-side.js", "pkg/preview-thread.js"];
  const loaded = new Set(pathsIn([exports, bin, started]).filter((file) => file.endsWith(".js")));
  for (const file of loaded) {
    for (const [, path] of read(file).matchAll(/(?:from |import |import\(|require\()"(\.[^"]+)"/g)) {
      if (modules.includes(join(dirname(file), path))) loaded.add(join(dirname(file), path));
    }
  }
  assert.deepEqual(modules.filter((file) => !loaded.has(file)).sort(), [
    "pkg/preview/app.js",
    "pkg/preview/config-reader.js",
    "pkg/preview/worker.js",
  ]);
});

test("each wasm is in base64 once for `import`, and once for `require`", () => {
  // In base64, a wasm module starts with these letters. Libraries bring small ones of their own.
  const holders = modules.filter((file) => /AGFzbQEAAAA[^"]{100000}/.test(read(file)));
  assert.deepEqual(holders.map(dirname).sort(), [
    "pkg/chunks",
    "pkg/chunks",
    "pkg/cjs/chunks",
    "pkg/cjs/chunks",
  ]);
});

test("a runtime that is too old is told which versions work", () => {
  const program = `delete String.prototype.toWellFormed;
    const { createPrompts, PromptError } = await import("promptree");
    try { createPrompts({ "a.j2": "a" }); } catch (error) { console.log(error instanceof PromptError, error.message); }`;
  assert.equal(
    execute(process.execPath, ["--input-type=module", "--eval", program], { cwd: app }),
    "true promptree needs Chrome 111, Firefox 119, Safari 16.4, Node 20 or later\n",
  );
});
