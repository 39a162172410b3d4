// Builds pkg/ from pkg-template/ and the generated wasm.

import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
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
};

/** Entries that only make sense as ES modules. */
const ESM_ONLY = ["browser.js", "workerd.js", "edge-light.js", "cli.js"];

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

/** @param {string} out */
async function buildModules(out) {
  await build({
    absWorkingDir: join(projectRoot, "pkg-template"),
    entryPoints: ENTRIES,
    outdir: out,
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "es2022",
    external: ["./engine.wasm", "./engine.wasm?module"],
    plugins: [importRequiredBuiltins],
  });
  chmodSync(join(out, "cli.js"), 0o755);
  copyFileSync(join(generated, "engine/promptree_bg.wasm"), join(out, "engine.wasm"));
}

/** The same files again, for Jest and for Node versions that cannot `require` an ES module. */
async function buildCommonJs(/** @type {string} */ out) {
  const files = readdirSync(out, { recursive: true }).filter(
    (file) => file.endsWith(".js") && !ESM_ONLY.includes(file),
  );
  for (const file of files) {
    const { code } = await transform(readFileSync(join(out, file), "utf8"), {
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
  await buildModules(out);
  await buildCommonJs(out);
  // After the CommonJS copy, which must not take in the page.
  await buildPreview(join(out, "preview"));
  buildTypes(out);
}
