// How the generated module gets the config, shown by building apps with the real compiler and running them.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, write } from "../support/folders.js";
import { execute, runNode } from "../support/programs.js";
import { cliIn, installTarball } from "../support/tarball.js";
import { TSC } from "./compiler.js";

const installed = installTarball();
write(installed, {
  "node_modules/bang/package.json": '{ "name": "bang" }',
  "node_modules/bang/index.js": 'exports.bang = "!";',
  "node_modules/bang/index.d.ts": "export const bang: string;",
});

const node = (cwd, parameters, env) => execute(process.execPath, parameters, { cwd, env }).trim();

function tsconfig(options, rest = { include: ["src"] }) {
  const strict = { strict: true, noUnusedLocals: true, skipLibCheck: true, lib: ["es2022"], types: [] };
  return JSON.stringify({
    compilerOptions: { outDir: "dist", module: "nodenext", ...strict, ...options },
    ...rest,
  });
}

/** A project, bundled to `out`. */
function bundled(out, files) {
  const defaults = { "package.json": '{ "type": "module" }', "prompts/a.j2": "{{ word | shout }}" };
  const cwd = folderWith({ ...defaults, ...files }, installed);
  const env = { KEY: "hunter2" };
  const { status, stderr } = runNode([cliIn(installed), "bundle", "--out", out], { cwd, env });
  assert.equal(status, 0, stderr);
  return { cwd, stderr, text: readFileSync(join(cwd, out), "utf8") };
}

function render(cwd, module, env) {
  const script = `import("./${module}").then(({ prompts }) => console.log(prompts.render("a", { word: "hi" })))`;
  return node(cwd, ["-e", script], env);
}

/** Compiles the project, and renders with a copy of `dist` that has no sources beside it. */
function renderBuilt(cwd, module) {
  node(cwd, [TSC]);
  const deployed = folderWith({}, installed);
  for (const name of ["dist", "package.json"])
    cpSync(join(cwd, name), join(deployed, name), { recursive: true });
  return render(deployed, `dist/${module}`);
}

const FILTERS = { "src/filters.ts": "export const upper = (text: string): string => text.toUpperCase();" };

const configImporting = (specifier, type = "") => `
  import { bang } from "bang";
  import { defineConfig } from "promptree";
  import { upper } from "${specifier}";
  export default defineConfig({ filters: { shout: (text${type}) => upper(text) + bang } });`;

const BUILDS = [
  [
    "ts",
    "./src/filters.js",
    "src/gen.ts",
    "module",
    { rootDir: "src", verbatimModuleSyntax: true, declaration: true },
  ],
  ["mts", "./src/filters.ts", "src/deep/er/gen.mts", "module", { rootDir: "src" }],
  ["js", "./src/filters", "src/gen.ts", "module", { rootDir: "src" }],
  ["mjs", "./src/filters.js", "src/gen.ts", "commonjs", { rootDir: "src" }],
  ["ts", "./src/filters", "src/gen.ts", "commonjs", { rootDir: "src", module: "commonjs" }],
  [
    "ts",
    "./src/filters.js",
    "src/gen.ts",
    "module",
    { rootDir: "src", module: "esnext", moduleResolution: "bundler" },
  ],
  ["ts", "./src/filters", "src/gen.ts", "module", { rootDir: "src", rewriteRelativeImportExtensions: true }],
  ["ts", "./src/filters.js", "src/gen.ts", "module", {}],
  ["ts", "@/filters", "src/deep/gen.ts", "module", { rootDir: "src", paths: { "@/*": ["./src/*"] } }],
];

for (const [ending, specifier, out, type, options] of BUILDS) {
  test(`tsc builds a .${ending} config that imports ${specifier}, in a ${type} package with ${JSON.stringify(options)}`, () => {
    const { cwd, stderr } = bundled(out, {
      ...FILTERS,
      "package.json": JSON.stringify({ type }),
      "tsconfig.json": tsconfig(options, options.rootDir ? undefined : {}),
      [`promptree.config.${ending}`]: configImporting(specifier, ending.endsWith("ts") ? ": string" : ""),
    });
    assert.doesNotMatch(stderr, /warning/i);
    assert.equal(
      renderBuilt(cwd, out.slice(options.rootDir ? "src/".length : 0).replace(/ts$/, "js")),
      "HI!",
    );
  });
}

test("the config's names and the module's keep apart, and the module keeps its types", () => {
  const { cwd } = bundled("src/gen.ts", {
    "tsconfig.json": tsconfig({ rootDir: "src" }),
    "promptree.config.ts": `\uFEFFimport { createPrompts, type Options } from "promptree"\r
      const tree = { "b.j2": "{{ text }}!" }, prompts = createPrompts(tree)\r
      const config: Options = { filters: { shout: (text) => prompts.render("b", { text }) } }\r
      export { config as default } // The end`,
    "src/main.ts": `import { prompts } from "./gen.js";
      // @ts-expect-error: there is no such prompt.
      export const wrong = () => prompts.render("b");`,
  });
  assert.equal(renderBuilt(cwd, "gen.js"), "hi!");
  node(cwd, [
    join(installed, "node_modules/promptree/pkg/cli.js"),
    "bundle",
    "--out",
    "src/gen.ts",
    "--check",
  ]);
});

test("tsc builds a CommonJS config, and one whose paths start from import.meta", () => {
  const filters = 'filters: { shout: (text) => text + "!" }';
  for (const [name, source] of Object.entries({
    "promptree.config.js": `const { defineConfig } = require("promptree");\nmodule.exports = defineConfig({ ${filters} });`,
    "promptree.config.mts": `import { fileURLToPath } from "node:url";
      const here = fileURLToPath(new URL(".", import.meta.url));
      const folder = here + "prompts";
      export default {
        out: "unused.ts" as const, // Paths
        roots: [folder], ${filters},
      };`,
  })) {
    const files = { "package.json": "{}", "tsconfig.json": tsconfig({ rootDir: "src" }), [name]: source };
    assert.equal(renderBuilt(bundled("src/gen.ts", files).cwd, "gen.js"), "hi!");
  }
});

test("tsc builds a JavaScript module with allowJs", () => {
  const { cwd } = bundled("src/gen.js", {
    "tsconfig.json": tsconfig({ rootDir: "src", allowJs: true }),
    "promptree.config.js": 'export default { filters: { shout: (text) => text + "!" } };',
  });
  assert.equal(renderBuilt(cwd, "gen.js"), "hi!");
});

test("a JavaScript module runs as it is, however the config is written", () => {
  const filters = '{ shout: (text) => text + "!" }';
  const helpers = { "lib/options.js": `export default { filters: ${filters} };`, "lib/mark.txt": "!" };
  for (const files of [
    {
      "promptree.config.ts": `interface Unused {}\nexport default { filters: ${filters} satisfies object };`,
    },
    { "promptree.config.js": 'export { default } from "./lib/options.js";' },
    { "promptree.config.js": "export default (await import('./lib/options.js')).default;" },
    { "promptree.config.js": `exports = module.exports = { filters: ${filters} };`, "package.json": "{}" },
    { "promptree.config.js": `export const tree = 1;\nexport default { filters: ${filters} };` },
    {
      "promptree.config.js": `import { readFileSync } from "node:fs";
        const mark = readFileSync(new URL("lib/mark.txt", import.meta.url), "utf8");
        export default { filters: { shout: (text) => text + mark } };`,
    },
  ]) {
    assert.equal(render(bundled("src/gen.mjs", { ...helpers, ...files }).cwd, "src/gen.mjs"), "hi!");
  }
});

test("the app and its filters share what a JavaScript config exports", () => {
  const { cwd } = bundled("src/gen.js", {
    "promptree.config.js": `export const state = { mark: "?" };
      export default { filters: { shout: (text) => text + state.mark } };`,
    "main.js": `import { state } from "./promptree.config.js";
      export { prompts } from "./src/gen.js";
      state.mark = "!";`,
  });
  assert.equal(render(cwd, "main.js"), "hi!");
});

test("tsc builds a config that has named exports, and imports JSON without an attribute", () => {
  const { cwd } = bundled("src/gen.ts", {
    "tsconfig.json": tsconfig({ rootDir: "src", resolveJsonModule: true }),
    "src/marks.json": '{ "loud": "!" }',
    "promptree.config.js": `import marks from "./src/marks.json"
      export const filters = { shout: (text) => text + marks.loud };
      export default { filters };`,
  });
  assert.equal(renderBuilt(cwd, "gen.js"), "hi!");
});

test("invalid `paths` that the config does not use are left to the compiler", () => {
  const { text } = bundled("src/gen.ts", {
    ...FILTERS,
    "tsconfig.json": tsconfig({ paths: { "@/*": ["src/*"] } }),
    "promptree.config.ts": configImporting("./src/filters.js"),
  });
  assert.match(text, /from "bang";.*from "\.\/filters\.js";/s);
});

test("plain data is written out, without the config's imports and paths", () => {
  const { cwd, text } = bundled("src/gen.js", {
    "prompts/a.j2": "{{ shop.name }} {{ shop.sizes | join(' ') }}",
    "promptree.config.ts": `import { fileURLToPath } from "node:url";
      import { defineConfig } from "promptree";
      const shop = { name: \`</script>\`, sizes: [-1, 2n ** 64n, 4 * 1024] } as const;
      export default defineConfig({ roots: fileURLToPath(new URL("prompts", import.meta.url)), globals: { shop } });`,
  });
  assert.doesNotMatch(text, /promptree\.config|node:url|roots|<\/script/);
  assert.equal(render(cwd, "src/gen.js"), "</script> -1 18446744073709551616 4096");
});

test("a value that is worked out at run time is never written out", () => {
  for (const source of [
    "export default { globals: { key: process.env.KEY } };",
    'import { key } from "./key.js"; export default { globals: { key } };',
    "const globals = {}; globals.key = process.env.KEY; export default { globals };",
    "const globals = {}, _ = Object.assign(globals, { key: process.env.KEY }); export default { globals };",
    "const defineConfig = () => ({ globals: { key: process.env.KEY } }); export default defineConfig({});",
  ]) {
    const { cwd, text } = bundled("src/gen.js", {
      "prompts/a.j2": "{{ key }}",
      "key.js": "export const key = process.env.KEY;",
      "promptree.config.js": source,
    });
    assert.doesNotMatch(text, /hunter2/);
    assert.equal(render(cwd, "src/gen.js", { KEY: "later" }), "later");
  }
});

test("bundle says what to do about a file that tsc will not build", () => {
  const upper = "export const upper = (text) => text;";
  const warned = (out, files) =>
    bundled(out, { "tsconfig.json": tsconfig({ rootDir: "src" }), ...files }).stderr;
  assert.match(
    warned("src/gen.ts", { "lib.ts": upper, "promptree.config.ts": configImporting("./lib.js") }),
    /plain tsc will lack 'lib\.ts'.*Move it into 'src'/,
  );
  assert.match(
    warned("src/gen.ts", { "src/lib.js": upper, "promptree.config.js": configImporting("./src/lib.js") }),
    /'src\/lib\.js'.*Make it a \.ts file, or set `allowJs`/,
  );
  assert.match(warned("src/gen.js", {}), /'src\/gen\.js'.*Make it a \.ts file/);
  assert.match(
    warned("src/gen.js", { ...FILTERS, "promptree.config.ts": configImporting("./src/filters.js") }),
    /imports 'src\/filters\.ts'.*make `out` a \.ts file/,
  );
  assert.match(
    warned("src/gen.ts", { "promptree.config.js": "export default { globals: { at: import.meta.url } };" }),
    /'promptree\.config\.js'.*Move it into 'src'.*since it uses `import\.meta`/,
  );
});
