// Builds pkg/ from pkg-template/ and the generated wasm.

import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build, transform } from "esbuild";
import { buildPreview } from "./build-preview.js";
import { buildTypes } from "./build-types.js";
import { generated } from "./build-wasm.js";
import { projectRoot } from "./run.js";

/** By the name of the file in pkg/. Code that entries share goes in chunks, so each class exists once. */
const ENTRIES = {
  index: "index.ts",
  browser: "browser.ts",
  workerd: "workerd.ts",
  "edge-light": "edge-light.ts",
  slim: "slim.ts",
  providers: "providers/index.ts",
  tools: "tools/index.ts",
  node: "node/index.ts",
  vite: "vite/index.ts",
  cli: "cli/index.ts",
  "diff-side": "cli/diff/side/index.ts",
  "preview-thread": "../www/worker/thread.ts",
};

/** The other entries only make sense as ES modules. */
const REQUIRABLE = ["index.js", "slim.js", "providers.js", "tools.js", "node.js", "vite.js"];

/** An ES module has no `require`, so a CommonJS library gets each of Node's modules through an import. */
const importRequiredBuiltins = {
  name: "import-required-builtins",
  /** @param {import("esbuild").PluginBuild} bundler */
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "require-call" ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: "builtin" }, ({ path }) => ({
      contents: `import builtin from "${path}"; module.exports = builtin;`,
    }));
  },
};

/**
 * The files that these entries load, at once or later, themselves included.
 * @param {string[]} entries
 * @param {import("esbuild").Metafile["outputs"]} outputs
 */
function loadedBy(entries, outputs) {
  const files = new Set(entries);
  for (const file of files) {
    for (const { path, external } of outputs[file].imports) if (!external) files.add(path);
  }
  return [...files];
}

/**
 * Builds the ES modules, and returns those that need a CommonJS copy.
 * @param {string} out
 */
async function buildModules(out) {
  const sources = join(projectRoot, "pkg-template");
  const { metafile } = await build({
    metafile: true,
    absWorkingDir: sources,
    entryPoints: ENTRIES,
    outdir: out,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "es2022",
    external: ["./engine.wasm", "./engine.wasm?module", "jiti"],
    // Its main file is UMD, whose `require` calls a bundler cannot follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    define: {
      // chokidar reads these, which in Deno would take a permission.
      "process.env.CHOKIDAR_USEPOLLING": "undefined",
      "process.env.CHOKIDAR_INTERVAL": "undefined",
      // An app's bundler would follow the AMD branch of a UMD library, to packages that are not installed.
      define: "undefined",
    },
    plugins: [importRequiredBuiltins],
  });
  chmodSync(join(out, "cli.js"), 0o755);
  copyFileSync(join(generated, "engine/promptree_bg.wasm"), join(out, "engine.wasm"));

  const inOut = (/** @type {string} */ file) => relative(out, resolve(sources, file));
  const entries = Object.keys(metafile.outputs).filter((file) => REQUIRABLE.includes(inOut(file)));
  return loadedBy(entries, metafile.outputs).map(inOut);
}

/** The same files again, for Jest and for Node versions that cannot `require` an ES module. */
async function buildCommonJs(/** @type {string} */ out, /** @type {string[]} */ files) {
  for (const file of files) {
    // Jest has no `import()`, so a chunk that is loaded late is required late.
    const source = readFileSync(join(out, file), "utf8").replaceAll(
      /\bimport\(("\.[^"]+\.js")\)/g,
      "Promise.resolve().then(() => require($1))",
    );
    const { code } = await transform(source, {
      format: "cjs",
      platform: "node",
    });
    mkdirSync(dirname(join(out, "cjs", file)), { recursive: true });
    writeFileSync(join(out, "cjs", file), code);
  }
  writeFileSync(join(out, "cjs/package.json"), '{ "type": "commonjs" }\n');
}

export async function buildPackage(out = join(projectRoot, "pkg")) {
  rmSync(out, { recursive: true, force: true });
  await buildCommonJs(out, await buildModules(out));
  await buildPreview(join(out, "preview"));
  buildTypes(out);
}
