// A generated .ts module whose config imports the project's TypeScript, under the tools that run TypeScript.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build as esbuild } from "esbuild";
import { build as vite } from "vite";
import { useDeno } from "../../../scripts/runtimes.js";
import { folderWith, write } from "../../support/folders.js";
import { execute } from "../../support/programs.js";
import { installTarball } from "../../support/tarball.js";

const installed = installTarball(new URL(".", import.meta.url));
const node = (cwd, ...parameters) => execute(process.execPath, parameters, { cwd });
const installedFile = (path) => join(installed, "node_modules", path);

function app(ending, files) {
  const cwd = folderWith({}, installed);
  write(cwd, {
    "prompts/a.j2": "{{ word | shout }}",
    "src/filters.ts": "export const shout = (text: string): string => text.toUpperCase();",
    "src/main.ts":
      'import { prompts } from "./ai/gen.ts";\nconsole.log(prompts.render("a", { word: "hi" }));',
    "promptree.config.ts": `import { shout } from "./src/filters${ending}";
      export default { out: "src/ai/gen.ts", filters: { shout } };`,
    ...files,
  });
  node(cwd, installedFile("promptree/pkg/cli.js"), "bundle");
  return cwd;
}

const tsconfig = (compilerOptions) => ({ "tsconfig.json": JSON.stringify({ compilerOptions }) });

const WEBPACK = `import webpack from "webpack";
  const rules = [{ test: /\\.ts$/, loader: "ts-loader", options: { transpileOnly: true } }];
  const output = { filename: "main.cjs" };
  const options = { mode: "none", target: "node", entry: "./src/main.ts", output, module: { rules } };
  webpack(options, (error, stats) => console.error(error ?? stats.toString("errors-only")));`;

for (const ending of [".js", ".ts", ""]) {
  for (const options of [
    { module: "nodenext" },
    { module: "esnext", moduleResolution: "bundler", noEmit: true },
  ]) {
    test(`an import of ./src/filters${ending} with module ${options.module}`, async (t) => {
      const cwd = app(ending, { ...tsconfig(options), "webpack.js": WEBPACK });

      await t.test("tsx", () =>
        assert.equal(node(cwd, installedFile("tsx/dist/cli.mjs"), "src/main.ts"), "HI\n"),
      );

      await t.test("esbuild", async () => {
        const outfile = join(cwd, "esbuild.mjs");
        await esbuild({ entryPoints: [join(cwd, "src/main.ts")], bundle: true, format: "esm", outfile });
        assert.equal(node(cwd, outfile), "HI\n");
      });

      await t.test("Vite", async () => {
        await vite({ root: cwd, logLevel: "error", build: { ssr: "src/main.ts" } });
        assert.equal(node(cwd, "dist/main.js"), "HI\n");
      });

      if (!options.noEmit) return;
      await t.test("webpack", () => {
        node(cwd, "webpack.js");
        assert.equal(node(cwd, "dist/main.cjs"), "HI\n");
      });
    });
  }

  test(`an import of ./src/filters${ending} under Deno`, () => {
    const cwd = app(ending, { "deno.json": "{}", "package.json": '{ "type": "module" }' });
    assert.equal(execute(useDeno(), ["run", "--check", "--allow-read", "src/main.ts"], { cwd }), "HI\n");
  });
}
