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

/** @param {string} out */
export async function buildPreview(out) {
  const { metafile } = await build({
    absWorkingDir: www,
    entryPoints: { app: "main.tsx", worker: "worker/index.ts", style: "styles/index.css" },
    outdir: out,
    bundle: true,
    minify: true,
    // Not a module, so that a page opened as a file can still say why it needs a server.
    format: "iife",
    target: "es2022",
    metafile: true,
  });
  for (const name of ["index.html", "icon.svg"]) copyFileSync(join(www, name), join(out, name));
  writeFileSync(join(out, "licenses.txt"), licences(Object.keys(metafile.inputs)));
}
