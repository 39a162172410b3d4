// Builds the preview page from www/.

import { createHash } from "node:crypto";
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

/**
 * The page's Content-Security-Policy admits its one inline script by its hash.
 * @param {string} html
 */
function allowingItsScript(html) {
  // A browser hashes the script with LF line endings.
  const script = /<script>(.*?)<\/script>/s.exec(html)[1].replaceAll("\r\n", "\n");
  return html.replace("INLINE_SCRIPT", `sha256-${createHash("sha256").update(script).digest("base64")}`);
}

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
      entryPoints: { worker: "worker/index.ts", "config-reader": "sources/config-reader.ts" },
      format: "esm",
      plugins: [leaveOutToolsWasm],
    }),
  ]);
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  copyFileSync(join(www, "icon.svg"), join(out, "icon.svg"));
  writeFileSync(join(out, "index.html"), allowingItsScript(readFileSync(join(www, "index.html"), "utf8")));
  writeFileSync(join(out, "licenses.txt"), licences(inputs));
}
