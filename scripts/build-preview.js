// Builds the preview page from www/.

import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { projectRoot } from "./run.js";

const www = join(projectRoot, "www");

/**
 * An exported site is a copy of the libraries in it, so it carries their licences.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const folders = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  const texts = [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(join(www, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `# ${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(www, folder, file), "utf8")}`;
  });
  return [`# promptree\n\n${readFileSync(join(projectRoot, "LICENSE"), "utf8")}`, ...texts].join("\n");
}

/** The package has the tools' wasm already, and pkg-template/preview/assets.ts gives it to the page from there. */
const leaveOutToolsWasm = {
  name: "leave-out-tools-wasm",
  /** @param {import("esbuild").PluginBuild} bundler */
  setup(bundler) {
    bundler.onResolve({ filter: /generated\/tools\/base64\.js$/ }, () => ({
      path: "./tools-wasm.js",
      external: true,
    }));
  },
};

/** @param {string} out */
export async function buildPreview(out) {
  const options = {
    absWorkingDir: www,
    outdir: out,
    bundle: true,
    minify: true,
    target: "es2022",
    metafile: true,
  };
  const builds = await Promise.all([
    // Not a module, so that a page opened as a file can still say why it needs a server.
    build({ ...options, entryPoints: { app: "main.tsx", style: "styles/index.css" }, format: "iife" }),
    build({
      ...options,
      entryPoints: { worker: "worker/index.ts" },
      format: "esm",
      plugins: [leaveOutToolsWasm],
    }),
  ]);
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join(www, name), join(out, name));
  writeFileSync(join(out, "licenses.txt"), licences(inputs));
}
