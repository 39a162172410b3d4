import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { cell, figure, print, printTable } from "../markdown.js";

const FILES = {
  promptree: "../../../pkg/engine.wasm",
  "minijinja-js": "../node_modules/minijinja-js/dist/web/minijinja_js_bg.wasm",
};

const gzippedKilobytes = (bytes) => gzipSync(bytes, { level: 9 }).length / 1000;

function browserBundle() {
  const entryPoints = [fileURLToPath(new URL("../../../pkg/browser.js", import.meta.url))];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, minify: true, format: "esm", write: false });
  return outputFiles[0].contents;
}

export function size() {
  const plain = {};
  const gzipped = {};
  for (const [engine, path] of Object.entries(FILES)) {
    const bytes = readFileSync(new URL(path, import.meta.url));
    plain[engine] = bytes.length / 1000;
    gzipped[engine] = gzippedKilobytes(bytes);
  }

  print("## Size", "The wasm file, in KB of 1,000 bytes.");
  printTable(
    ["Engine", "Gzipped", "Plain"],
    Object.keys(FILES).map((engine) => [engine, cell(gzipped, engine), cell(plain, engine)]),
  );
  const bundle = gzippedKilobytes(browserBundle());
  print(
    `A minified browser bundle of promptree's default entry, with its wasm: ${figure(bundle)} KB gzipped.`,
  );
  return { gzipped, bundle };
}
