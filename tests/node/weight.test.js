import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

/** The text of a built entry and of all that it imports at its start. */
function loadedBy(entry) {
  const texts = new Map();
  const visit = (url) => {
    if (texts.has(url.href)) return;
    texts.set(url.href, readFileSync(url, "utf8"));
    for (const [, path] of texts.get(url.href).matchAll(/(?:from|^import) ?"(\.[^"]+)"/gm))
      visit(new URL(path, url));
  };
  visit(new URL(`../../pkg/${entry}`, import.meta.url));
  return [...texts.values()].join("\n");
}

/** In base64, a wasm module starts with these letters. */
const wasmModulesIn = (entry) => loadedBy(entry).split("AGFzbQEAAAA").length - 1;

test("promptree/node starts without the JSON library", () => {
  assert.doesNotMatch(loadedBy("node.js"), /jsonc-parser/);
});

test("promptree/node starts with the renderer's wasm alone, and the command line with none", () => {
  assert.equal(wasmModulesIn("node.js"), 1);
  assert.equal(wasmModulesIn("cli.js"), 0);
});
