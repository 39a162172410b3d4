// Types that come from the config, the front matter and the way a value is used, with the real schema libraries.

import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { projectRoot } from "../../scripts/run.js";
import { folderWith, write } from "../support/folders.js";
import { execute } from "../support/programs.js";
import { installTarball } from "../support/tarball.js";
import { bundle, compile } from "./compiler.js";

function install() {
  const cwd = installTarball(new URL("typed", import.meta.url));
  for (const name of ["zod", "valibot", "arktype"]) {
    const library = join(projectRoot, "tests/libraries/node_modules", name);
    symlinkSync(library, join(cwd, "node_modules", name), "junction");
  }
  return cwd;
}

for (const out of ["prompts.gen.ts", "prompts.gen.js"]) {
  test(`${out} refuses the wrong calls, and the others render`, () => {
    const cwd = install();
    bundle(cwd, "--out", out);
    assert.deepEqual(compile(cwd, "--skipLibCheck", "--declaration", "calls.ts").errors, []);
    execute(process.execPath, ["-e", 'import("./calls.js").then(({ accepted }) => accepted())'], { cwd });
  });
}

const installed = install();

/** The errors of a program that has one call on each line, from line 2. */
function errorsOf(out, files, calls, ...flags) {
  const cwd = folderWith({}, installed);
  const program = ['import { prompts } from "./gen.js";', ...calls].join("\n");
  write(cwd, { "package.json": '{ "type": "module" }', "src/main.ts": program, ...files });
  execute(process.execPath, ["../node_modules/promptree/pkg/cli.js", "bundle", "--out", out], { cwd });
  return compile(cwd, "--noEmit", "--ignoreConfig", ...flags, "src/main.ts").errors;
}

const linesOf = (errors) => errors.map(({ file, line }) => (file === "src/main.ts" ? line : file));

const JAVASCRIPT = {
  "prompts/a.j2": "{{ total | money(sign) }} {{ user | greet }}",
  "promptree.config.js": `export default {
    filters: {
      /** @param {number} total */
      money: (total, sign = null) => total + sign,
      greet: ({ name, title }) => name + title,
    },
  };`,
};
const CALLS = ["1", '"1"'].map(
  (total) => `prompts.render("a", { total: ${total}, sign: "$", user: { name: "Sam" } });`,
);

for (const out of ["src/gen.ts", "src/gen.js"]) {
  test(`${out} takes any value where a JavaScript config's types are out of reach`, () => {
    assert.deepEqual(errorsOf(out, JAVASCRIPT, CALLS), []);
  });

  test(`${out} has the JSDoc types of a JavaScript config, with allowJs`, () => {
    const files = { ...JAVASCRIPT, "tsconfig.json": '{ "compilerOptions": { "allowJs": true } }' };
    assert.deepEqual(linesOf(errorsOf(out, files, CALLS, "--allowJs")), [3]);
  });
}

test("declarations do not bring in a config from outside rootDir", () => {
  const files = {
    "prompts/a.j2": "---\ninputs: All\n---\n{{ total }}",
    "prompts/a.system_prompt.jinja": "{{ company }}",
    "promptree.config.ts": `import { z } from "zod";
      export default { schemas: { All: z.object({ total: z.number() }) } };`,
    "tsconfig.json": '{ "compilerOptions": { "rootDir": "src" } }',
  };
  const calls = ['prompts.render("a", { total: 1, more: 2 });', 'prompts.renderMessages("a", { total: 1 });'];
  assert.deepEqual(linesOf(errorsOf("src/gen.js", files, calls, "--rootDir", "src")), [3]);
});

test("in jinja2 mode the inputs may have other keys, and null prints", () => {
  const files = {
    "prompts/a.j2": "{% for message in messages %}{{ message.content }}{% endfor %}{{ user.name }}",
    "promptree.config.js": "export default { jinja2: { strictUndefined: true } };",
  };
  const calls = [
    'prompts.render("a", { messages: [{ content: null }], user: { name: null }, bos_token: "<s>" });',
    'prompts.render("a", { messages: [], bos_token: "<s>" });',
  ];
  assert.deepEqual(linesOf(errorsOf("src/gen.ts", files, calls)), [3]);
});

test("what is printed or filtered is checked wherever that happens", () => {
  const header = "---\ninputs: { o: { properties: { x: Filled } } }\n---\n";
  // Each has a template, inputs that compile, and inputs that do not.
  const cases = [
    ["{{ x | upper | trim }}", "{ x: 1 }", "{ x: null }"],
    ['{{ "Hi " ~ x }}', "{ x: 1 }", "{ x: Promise.resolve(1) }"],
    ['{{ content_tag("a", x) }}', "{ x: 1 }", "{ x: null }"],
    ["{{ x | date }}", "{ x: new Date() }", "{ x: Date.now }"],
    ['{{ x if a else "" }}', "{}", "{ x: null }"],
    ['{{ x | upper if x }}{{ x | default("") | upper }}{{ y | tojson }}', "{ x: null, y: null }", "{}"],
    ["{{ a or x }}", "{ a: null }", "{ x: null }"],
    ['{% macro m(n="you") %}{{ n }}{% endmacro %}{{ m(x) }}', "{}", "{ x: null }"],
    [
      "---\ninputs: { x: { enum: [9007199254740993] } }\n---\n{{ x }}",
      "{ x: 9007199254740993n }",
      '{ x: "9007199254740993" }',
    ],
    ["{% for r in rows %}{{ x }}{% endfor %}", "{ rows: [] }", "{ rows: [], x: null }"],
    ["{% if a %}{{ u.x }}{% endif %}", "{ u: null }", "{ u: { x: null } }"],
    [
      "{% if a %}{% for r in rows %}{{ r.x }}{% endfor %}{% endif %}",
      '{ rows: "" }',
      "{ rows: [{ x: null }] }",
    ],
    ['{% if m.role == "user" %}{{ m.x }}{% endif %}', '{ m: { role: "tool", x: null } }', "{ m: {} }"],
    ["{% if m.role %}{{ m.x }}!{% else %}{{ m.x }}{% endif %}", "{ m: { x: 1 } }", "{ m: { x: null } }"],
    ['{{ xs | join(", ") }}', "{ xs: new Set([1]) }", "{ xs: [null] }"],
    [
      "{{ xs | select | join }}{% if a %}{{ u.x | money }}{% endif %}",
      "{ xs: [null], u: null }",
      '{ xs: [], u: { x: "1" } }',
    ],
    ["{% if x is number %}{{ x | money }}{% endif %}", '{ x: "free" }', "{}"],
    [`${header}{{ o.x }}`, "{ o: {} }", "{ o: { x: null } }"],
  ];
  const files = {
    ...Object.fromEntries(cases.map(([template], index) => [`prompts/p${index}.j2`, template])),
    "promptree.config.ts": `import { z } from "zod";
      export default { schemas: { Filled: z.string().default("a") }, filters: { money: (n: number) => n } };`,
  };
  const calls = cases.flatMap(([, ...inputs], index) =>
    inputs.map((each) => `prompts.render("p${index}", ${each});`),
  );
  assert.deepEqual(
    linesOf(errorsOf("src/gen.ts", files, calls, "--skipLibCheck")),
    cases.map((_, index) => 3 + 2 * index),
  );
});

test("errors are short", () => {
  const files = {
    "prompts/a.j2": "{% history turns %}{{ name }} {{ total | money }}",
    "promptree.config.ts": "export default { filters: { money: (total: number) => total } };",
  };
  const calls = [
    "{ turns: [], name: null, total: 1 }",
    '{ turns: [], name: Promise.resolve(""), total: 1 }',
    '{ turns: [], name: () => "", total: 1 }',
    '{ turns: 42, name: "", total: 1 }',
    '{ turns: [], name: "", total: "1" }',
    '{ turns: [], name: "" }',
  ].map((inputs) => `prompts.renderMessages("a", ${inputs});`);
  assert.deepEqual(
    errorsOf("src/gen.ts", files, calls).map(({ message }) => message.replace(/(?<=<TResult1).*/, "…")),
    [
      "TS2322: Type 'null' is not assignable to type 'Printable'.",
      "TS2322: Type 'Promise<string>' is not assignable to type 'Printable'.\n" +
        "  Type 'Promise<string>' is not assignable to type 'Data'.\n" +
        "    Types of property 'then' are incompatible.\n" +
        "      Type '<TResult1…",
      "TS2322: Type '() => string' is not assignable to type 'Printable'.",
      "TS2322: Type 'number' is not assignable to type 'List<unknown>'.",
      "TS2322: Type 'string' is not assignable to type 'number'.",
      "TS2345: Argument of type '{ turns: never[]; name: string; }' is not assignable to parameter of type 'All<APrompt<unknown>>'.\n" +
        "  Type '{ turns: never[]; name: string; }' is not assignable to type 'object & APrompt<unknown>'.\n" +
        "    Property 'total' is missing in type '{ turns: never[]; name: string; }' but required in type 'APrompt<unknown>'.",
    ],
  );
});
