// The config of a TypeScript project, with the package as users install it.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, temporaryFolder, write } from "../support/folders.js";
import { runNode } from "../support/programs.js";
import { cliIn, installTarball } from "../support/tarball.js";

const installed = installTarball();
write(installed, {
  "node_modules/esm-only/package.json": '{ "type": "module", "exports": { "import": "./main.js" } }',
  "node_modules/esm-only/main.js": 'export default await Promise.resolve("esm");',
  "node_modules/common/index.js": 'module.exports = Object.assign(() => "called", { named: "cjs" });',
  "node_modules/throws/index.js": 'throw new Error("no licence");',
});

/** A package of its own, below the folder that holds node_modules. */
function project(files) {
  return folderWith({ "package.json": "{}", "prompts/a.jinja": "{{ value }}", ...files }, installed);
}

const node = (cwd, parameters, env) => runNode(parameters, { cwd, env });
const run = (cwd, command, env) => node(cwd, [cliIn(installed), ...command.split(" ")], env);
const printed = (text) => ({ status: 0, stdout: `${text}\n`, stderr: "" });
const failed = (message) => ({ status: 1, stdout: "", stderr: `error: ${message}\n` });
const giving = (value) => `export default { globals: { value: ${value} } };`;

test("a config imports TypeScript, JSON and packages in each way that teams write", () => {
  const imports = `\uFEFFimport { defineConfig } from "promptree";\r
    import { bare } from "./src/bare";
    import { js } from "./src/js.js";
    import { ts } from "./src/ts.ts";
    import { index } from "./src";
    import { alias } from "@/alias.js";
    import { hash } from "#hash";
    import old from "./src/old.cjs";
    import data from "./src/data.json" with { type: "json" };
    import esm from "esm-only";
    import common, { named } from "common";
    import { basename } from "node:path";
    const late = (await import("./src/late")).default;
    const here = basename(new URL(import.meta.url).pathname).split(".")[0];
    const value = [bare, js, ts, index, alias, hash, old.x, data.x, esm, common(), named, late, here].join(" ");
    export default defineConfig({ globals: { value } });`;
  const sources = {
    "tsconfig.json": '{ /* comment */ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/bare.ts": 'import { Kind } from "./kind"; enum E { A = "bare" }; export const bare: Kind = E.A;',
    "src/kind.ts": "export type Kind = string;",
    "src/js.ts": 'import "./index"; export const js: string = "js";',
    "src/ts.ts": '#!/usr/bin/env node\nconst __dirname = "ts"; export const ts = __dirname satisfies string;',
    "src/index.ts": 'import "./js"; export { Kind } from "./kind"; export const index = "index";',
    "src/alias.ts": 'export const alias = "alias";',
    "src/hash.ts": 'export const hash = "hash";',
    "src/old.cjs": 'module.exports = { x: require("./data.json").x + "!" };',
    "src/data.json": '{ "x": "json" }',
    "src/late.mts": 'export default await Promise.resolve("late");',
  };
  for (const [ending, type] of [["ts"], ["mts", "commonjs"], ["js"], ["js", "module"]]) {
    const manifest = JSON.stringify({ type, imports: { "#hash": "./src/hash.ts" } });
    const cwd = project({ ...sources, "package.json": manifest, [`promptree.config.${ending}`]: imports });
    const before = readdirSync(cwd, { recursive: true });
    const value = "bare js ts index alias hash json! json esm called cjs late promptree";
    assert.deepEqual(run(cwd, "render a"), printed(value));
    assert.deepEqual(readdirSync(cwd, { recursive: true }), before);
  }
});

test("a config of plain ES modules needs no compiler", () => {
  const cwd = temporaryFolder();
  cpSync(join(installed, "node_modules/promptree"), join(cwd, "node_modules/promptree"), { recursive: true });
  write(cwd, {
    "package.json": '{ "type": "module" }',
    "prompts/a.jinja": "{{ value }}",
    "value.js": "export default typeof import.meta.url;",
    "promptree.config.js": `import "promptree"; import value from "./value.js"; ${giving("value")}`,
  });
  assert.deepEqual(node(cwd, ["node_modules/promptree/pkg/cli.js", "render", "a"]), printed("string"));
});

test("an error names its file and line", () => {
  const faults = {
    "const = 1;": "SyntaxError: Unexpected token",
    'throw new RangeError("too far");': "RangeError: too far",
    'import "./gone";': "Cannot find the module './gone'",
    'import "gone";': "Cannot find the module 'gone'",
    'import "throws";': "Error: no licence",
    'import { b } from "./a.js"; console.log(b);': "SyntaxError: './a.js' has no export named 'b'",
  };
  for (const [fault, reason] of Object.entries(faults)) {
    for (const [config, file] of [
      ["promptree.config.ts", "src/filters.ts"],
      ["promptree.config.js", "promptree.config.js"],
    ]) {
      const cwd = project({
        "package.json": '{ "type": "module" }',
        "a.js": "export const a = 1;",
        "src/a.ts": "export const a = 1;",
        [config]: 'import "./src/filters"; export default {};',
        [file]: `// A comment\nexport const x = 1;\n\n${fault}\nexport default {};\nexport * from "node:os";`,
      });
      assert.deepEqual(run(cwd, "check"), failed(`Cannot use '${config}': ${file}:4: ${reason}`));
    }
  }
  const cwd = project({ "promptree.config.ts": 'import "./a.json";', "a.json": '{\n"a": 1,\n"b" 2 }' });
  assert.match(run(cwd, "check").stderr, /: 'a\.json' is not valid JSON at line 3,/);
});

test("an invalid option has a file and a line", () => {
  for (const [options, place, reason] of [
    ["filter: {}", "promptree.config.ts:5", "Unknown key `filter` in `options`; did you mean `filters`?"],
    ["out: 3", "promptree.config.ts:5", "`out` must be a path"],
    ["globals: {},\nroots: []", "promptree.config.ts:6", "The list of prompt folders is empty"],
    ["filters: { ...filters }", "src/filters.ts:3", "The filter `b` must be a function"],
  ]) {
    const cwd = project({
      "src/filters.ts": "export const filters = {\n a: (text: string) => text,\n b: 3,\n};",
      "promptree.config.ts": `import { filters } from "./src/filters";\ninterface A {\n}\nexport default {\n${options} };`,
    });
    assert.deepEqual(run(cwd, "check"), failed(`Cannot use 'promptree.config.ts': ${place}: ${reason}`));
  }
});

test("a config that never settles ends with a message, even if it keeps the process alive", () => {
  for (const ending of ["ts", "mjs"]) {
    for (const [start, env] of [[""], ["setInterval(() => {}, 50);", { PROMPTREE_CONFIG_TIMEOUT: "0.2" }]]) {
      const cwd = project({ [`promptree.config.${ending}`]: `${start} await new Promise(() => {});` });
      const { status, stderr } = run(cwd, "check", env);
      assert.equal(status, 1);
      assert.match(stderr, /^error: Cannot use .*top-level `await` that never settles/);
    }
  }
});

test("from a subfolder, the config's paths start at its folder, and the arguments at the working folder", () => {
  const folder = project({
    "promptree.config.ts": 'export default { roots: ["text"], out: "gen.js", globals: { value: "found" } };',
    "text/a.jinja": "text {{ value }}",
    "src/deep/near/a.jinja": "near {{ value }}",
    "other/named.ts": giving('"named"'),
    "other/prompts/a.jinja": "other {{ value }}",
  });
  const cwd = join(folder, "src/deep");
  assert.deepEqual(run(cwd, "render a"), printed("text found"));
  assert.deepEqual(run(cwd, "render a --root near"), printed("near found"));
  assert.deepEqual(run(cwd, "render a --config ../../other/named.ts"), printed("other named"));
  assert.equal(run(cwd, "bundle").status, 0);
  assert.equal(run(cwd, "bundle --out here.js").status, 0);
  assert.ok(readdirSync(folder).includes("gen.js") && readdirSync(cwd).includes("here.js"));
  for (const command of ["check", "bundle", "new b", "render a", "preview"]) {
    assert.deepEqual(
      run(cwd, `${command} --config gone.ts`),
      failed("Cannot read 'gone.ts': it does not exist"),
    );
  }
});

test("a config outside the package or repository is not run", () => {
  for (const marker of ["package.json", ".git"]) {
    const folder = project({
      "promptree.config.ts": 'throw new Error("ran");',
      [`inner/${marker}`]: "{}",
      "inner/src/prompts/a.jinja": "inner",
    });
    assert.deepEqual(run(join(folder, "inner/src"), "render a"), printed("inner"));
  }
});

test("two configs side by side are refused, unless one is named or is what tsc makes of the other", () => {
  const cwd = project({ "promptree.config.js": giving(1), "promptree.config.ts": giving(2) });
  assert.deepEqual(run(cwd, "render a"), printed(2));
  write(cwd, { "promptree.config.mjs": giving(3) });
  assert.match(run(cwd, "render a").stderr, /^error: Both 'promptree.config.mjs' and 'promptree.config.ts'/);
  assert.deepEqual(run(cwd, "render a --config promptree.config.mjs"), printed(3));
});

test("the partials of a shared package are not reported as unused, and the app's are", () => {
  const folder = project({
    "apps/web/package.json": "{}",
    "apps/web/promptree.config.ts": 'export default { roots: ["prompts", "node_modules/shared/prompts"] };',
    "apps/web/prompts/a.jinja": "a",
    "apps/web/prompts/_own.jinja": "own",
    "packages/shared/package.json": "{}",
    "packages/shared/prompts/_tone.jinja": "tone",
  });
  const cwd = join(folder, "apps/web");
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(folder, "packages/shared"), join(cwd, "node_modules/shared"));
  const unused = (from, command) => JSON.parse(run(from, command).stdout).map(({ path }) => path);
  assert.deepEqual(unused(cwd, "check --json"), ["_own.jinja"]);
  assert.deepEqual(unused(folder, "check --json apps/web/prompts packages/shared/prompts"), ["_own.jinja"]);
});

test("openProject opens the working folder, a folder or a config, with the running package's classes", () => {
  const cwd = project({
    "promptree.config.ts": `import { PromptError } from "promptree";
      globalThis.theirs = PromptError;
      export default { roots: "text", globals: { value: "opened" as string } };`,
    "text/a.jinja": "{{ value }}",
    "src/main.mjs": `import { PromptError } from "promptree";
      import { openProject } from "promptree/node";
      const config = new URL("../promptree.config.ts", import.meta.url);
      for (const place of [undefined, "..", "../promptree.config.ts", config, new URL(".", import.meta.url)]) {
        console.log((await openProject(place)).render("a"), theirs === PromptError);
      }
      console.log(await openProject("gone").catch((error) => error instanceof PromptError && error.message));`,
    "src/main.cjs":
      'require("promptree/node").openProject().then((opened) => console.log(opened.render("a")));',
  });
  const lines = `${"opened true\n".repeat(5)}Cannot read 'gone': it does not exist`;
  assert.deepEqual(node(join(cwd, "src"), ["main.mjs"]), printed(lines));
  assert.deepEqual(node(cwd, ["--no-experimental-require-module", "src/main.cjs"]), printed("opened"));
});

test("each load sees the config's imports as they are now", () => {
  const files = { "a.js": "export default 1", "b.json": "1", "c.cjs": "module.exports = 1" };
  for (const ending of ["js", "ts"]) {
    const cwd = project({
      ...files,
      "package.json": '{ "type": "module" }',
      [`promptree.config.${ending}`]: `import a from "./a.js";
        ${ending === "ts" ? 'import b from "./b.json"; import c from "./c.cjs";' : "const b = a, c = a;"}
        ${giving("[a, b, c].join()")}`,
      "main.js": `import { writeFileSync } from "node:fs";
        import { openProject } from "promptree/node";
        console.log((await openProject()).render("a"));
        for (const [path, text] of ${JSON.stringify(Object.entries(files))}) writeFileSync(path, text.replace(1, 2));
        console.log((await openProject()).render("a"));`,
    });
    assert.deepEqual(node(cwd, ["main.js"]), printed("1,1,1\n2,2,2"));
  }
});

test("a module of filters can be passed whole", () => {
  const cwd = project({
    "promptree.config.ts": 'import * as filters from "./filters"; export default { filters };',
    "filters.ts": 'export * from "./loud"; export { soft } from "./loud";',
    "loud.ts": "export const loud = (text: string) => `${text}!`, soft = (text: string) => `${text}.`;",
    "prompts/a.jinja": '{{ "a" | loud | soft }}',
  });
  assert.deepEqual(run(cwd, "render a"), printed("a!."));
});

test("openProject follows what the config imports, through a broken import and back", () => {
  for (const poll of [false, true]) {
    const cwd = project({
      "promptree.config.ts": `import { value } from "./src/value"; ${giving("value")}`,
      "src/value.ts": "export const value: number = 1;",
      "main.mjs": `import { writeFileSync } from "node:fs";
        import { openProject } from "promptree/node";
        let wake;
        const watch = { poll: ${poll}, onReload: () => wake(), onError: (error) => wake(error.message) };
        const prompts = await openProject(".", { watch });
        const alive = setInterval(() => {}, 1000);
        async function change(path, text, isDone) {
          writeFileSync(path, text);
          let message;
          do message = await new Promise((resolve) => (wake = resolve));
          while (!isDone(message));
          console.log(message ?? "reloaded", prompts.render("a"));
        }
        await change("src/value.ts", "export const value = 2;", () => prompts.render("a") === "2");
        await change("src/value.ts", 'export { value } from "./next";', (message) => message?.includes("next"));
        await change("src/next.ts", "export const value = 3;", () => prompts.render("a") === "3");
        clearInterval(alive);`,
    });
    const broken = "Cannot use 'promptree.config.ts': src/value.ts:1: Cannot find the module './next'";
    assert.deepEqual(node(cwd, ["main.mjs"]), printed(`reloaded 2\n${broken} 2\nreloaded 3`));
  }
});
