// Files as users save them give the clean file's result, or an error that names the cause.

import assert from "node:assert/strict";
import { test } from "node:test";
import { project } from "./project.js";

const FILES = {
  "prompts/a.jinja": '{{ name | greet }} at {{ shop }}\n{% include "policy.md" %}\n',
  "prompts/policy.md": "No crème.\nNo more.\n",
  "prompts/a.examples.json": '{\n  "one": { "name": "Zoë" }\n}\n',
  "promptree.config.js": `import data from "./shop.json" with { type: "json" };
import { greet } from "./filters.js";
export default { globals: { shop: data.shop + " à Paris" }, filters: { greet } };\n`,
  "filters.js": "export const greet = (name) => `¡Hola ${name}`;\n",
  "shop.json": '{\n  "shop": "Café"\n}\n',
};
const COMMAND = "render a --example one";

const withoutAccents = (text) => text.replace(/[^\n -~]/g, "?");
const ENCODINGS = {
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16 with no BOM": (text) => Buffer.from(withoutAccents(text), "utf16le"),
};

test("a BOM, CRLF and a missing last line break change nothing", () => {
  const saved = Object.entries(FILES).map(([path, text]) => [
    path,
    `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`,
  ]);
  const app = project({ ...Object.fromEntries(saved), "package.json": '\uFEFF{ "type": "module" }' });
  assert.equal(app.succeeds(COMMAND).stdout, "¡Hola Zoë at Café à Paris\nNo crème.\nNo more.\n");
});

for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`a file in ${name} is refused by name`, () => {
    for (const path of ["prompts/policy.md", "prompts/a.examples.json", "filters.js", "shop.json"]) {
      const { status, stdout, stderr } = project({ ...FILES, [path]: encode(FILES[path]) }).run(COMMAND);
      assert.deepEqual([status, stdout], [1, ""], path);
      assert.ok(stderr.endsWith(`'${path}' is not UTF-8; save it with that encoding\n`), stderr);
    }
  });
}

test("an alias that is not found is put down to a tsconfig.json that cannot be used", () => {
  const config = 'import { greet } from "@/filters"; export default { filters: { greet } };';
  const compilerOptions = { paths: { "@/*": ["./*"] } };
  for (const [tsconfig, cause] of [
    [ENCODINGS["UTF-16"](JSON.stringify({ compilerOptions })), /'tsconfig.json' is not UTF-8/],
    [JSON.stringify({ extends: "./base.json", compilerOptions }), /'tsconfig.json' cannot be used: .*base/],
  ]) {
    const { stderr } = project({ ...FILES, "promptree.config.js": config, "tsconfig.json": tsconfig }).run(
      "list",
    );
    assert.match(stderr, /Cannot find the module '@\/filters', and /);
    assert.match(stderr, cause);
  }
});

test("only the top of a package.json says whether its files are ES modules", () => {
  const app = project({
    "package.json": '{ "publishConfig": { "type": "module" } }',
    "promptree.config.js": 'export default { globals: { shop: "Nord" } };',
    "prompts/a.jinja": "{{ shop }}",
  });
  assert.deepEqual(app.run("render a"), { status: 0, stdout: "Nord\n", stderr: "" });
});

test("a config gives the same module whatever its line endings", () => {
  const modules = ["\n", "\r\n", "\r"].map((ending) => {
    const app = project({
      ...FILES,
      "promptree.config.js": FILES["promptree.config.js"].replaceAll("\n", ending),
    });
    app.succeeds("bundle --out gen.js");
    return app.read("gen.js");
  });
  assert.equal(new Set(modules).size, 1);
});

test("a config with capitals in its name is not passed over", { skip: process.platform !== "linux" }, () => {
  const app = project({ "Promptree.config.JS": "export default {};", "prompts/a.jinja": "" });
  assert.match(
    app.run("render a").stderr,
    /^error: Cannot use 'Promptree.config.JS': the config must be one of/,
  );
});

test("a template or an examples file with capitals in its ending is warned of", () => {
  const app = project({
    "prompts/a.jinja": '{% include "text.J2" %}',
    "prompts/text.J2": "",
    "prompts/a.examples.JSON": "{}",
    "prompts/b.JINJA": "",
  });
  const warnings = `warning: 'prompts/a.examples.JSON' is left out: rename it to 'a.examples.json'
warning: 'prompts/b.JINJA' is left out: rename it to 'b.jinja'\n`;
  for (const command of ["check", "list", "bundle --out gen.js"]) {
    const { stderr } = app.succeeds(command);
    assert.deepEqual(stderr.match(/^warning.*\n/gm).join(""), warnings, command);
  }
});

test("a name with its accents apart, as macOS may write it, is shown as a path that exists", () => {
  const path = `prompts/été/${"café".normalize("NFD")}.jinja`;
  const app = project({ [path]: "{{ 1 | uper }}" });
  const [{ file }] = JSON.parse(app.run("check --json").stdout);
  assert.equal(app.read(file), "{{ 1 | uper }}");
  assert.equal(JSON.parse(app.run(["inspect", path, "--json"]).stdout).name, "été/café");
});
