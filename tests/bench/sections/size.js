import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { cell, print, printTable } from "../markdown.js";

const FILES = {
  promptree: "../../../pkg/engine.wasm",
  "minijinja-js": "../node_modules/minijinja-js/dist/web/minijinja_js_bg.wasm",
};

export function size() {
  const plain = {};
  const gzipped = {};
  for (const [engine, path] of Object.entries(FILES)) {
    const bytes = readFileSync(new URL(path, import.meta.url));
    plain[engine] = bytes.length / 1000;
    gzipped[engine] = gzipSync(bytes, { level: 9 }).length / 1000;
  }

  print("## Size", "The wasm file, in KB of 1,000 bytes.");
  printTable(
    ["Engine", "Gzipped", "Plain"],
    Object.keys(FILES).map((engine) => [engine, cell(gzipped, engine), cell(plain, engine)]),
  );
  return gzipped;
}
