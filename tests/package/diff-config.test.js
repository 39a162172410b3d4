// `diff` hides no change in a config's code or data, and invents none, in the package as it is installed.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { committed } from "../cli/project.js";
import { installTarball } from "../support/tarball.js";

const installed = join(installTarball(), "node_modules/promptree");

const NO_CHANGE = { status: 0, stdout: "", stderr: "No prompt changed since HEAD\n" };

const IMPORTS = `import fs, { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
  import { dirname, join } from "node:path";`;

const configWith = (code) => ({
  "promptree.config.js": `${IMPORTS}\n${code}\nexport default { filters: { f } };`,
});

/** A project whose one prompt prints the filter `f`, which `code` declares. */
function filtering(code, files) {
  const project = {
    ...configWith(code),
    "prompts/p.jinja": "{{ topic | f }}",
    "prompts/p.examples.json": '{ "a": { "topic": "refund" } }',
    "data/faq/refund.md": "Old refund",
    "data/faq/ship.md": "Old ship",
    "README.md": "Old",
    ...files,
  };
  return committed(project, installed);
}

/** Keeps its state in the module, and reads a language when it is first asked for. */
const TRANSLATOR = {
  "node_modules/translator/package.json": '{ "type": "module", "exports": "./index.js" }',
  "node_modules/translator/index.js": `import { readFileSync } from "node:fs";
    let settings;
    export const init = (given) => (settings = given);
    export const t = (key, language) =>
      (settings.texts ?? JSON.parse(readFileSync((settings.path ?? "locales/{{lng}}/all.json").replace("{{lng}}", language))))[key];`,
};

test("each side has its own packages and globals", () => {
  const files = (key, text) => ({
    ...configWith(`import { init, t } from "translator"; import texts from "./en.json" with { type: "json" };
      init({ texts });
      globalThis.loads = (globalThis.loads ?? 0) + 1;
      const f = () => t("${key}") + globalThis.loads;`),
    "en.json": JSON.stringify({ [key]: text }),
  });
  const app = filtering("", { ...TRANSLATOR, ...files("hi", "Hello") });
  app.write(files("greeting", "Hello"));
  assert.doesNotMatch(app.succeeds("diff").stdout, /^[-+]/m);
  app.write(files("hi", "Welcome"));
  assert.equal(
    app.succeeds("diff").stdout,
    'p with "a": changed\n@@ -1,2 +1,2 @@\n [user]\n-Hello1\n+Welcome1\n\n',
  );
});

test("the time, chance and a file's dates are no change, and hide none", () => {
  const config = (shop) => `${IMPORTS}
    import { randomUUID } from "node:crypto";
    const globals = {
      now: () => new Date().toISOString(), started: Date.now(), dice: () => Math.random(), shop: "${shop}",
      id: () => randomUUID(), session: randomUUID(), pid: process.pid,
      edited: () => statSync("data/a.md").mtimeMs, born: statSync("data/a.md").birthtimeMs,
    };
    export default { globals };`;
  const varying = ["now()", "started", "dice()", "id()", "session", "pid", "edited()", "born"];
  const template = (word) => varying.map((it) => `Is {{ ${it} }}\n`).join("") + word;
  const files = { "promptree.config.js": config("Old"), "data/a.md": "", "prompts/a.j2": template("Old") };
  const app = committed(files, installed);
  assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
  app.write({ "promptree.config.js": config("New") });
  assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
  app.write({ "prompts/a.j2": template("New") });
  assert.deepEqual(app.succeeds("diff").stdout.match(/^[-+].*/gm), ["-Old", "+New"]);
});

test("a render that depends on where it runs is no change while its files are none", () => {
  const app = filtering("const f = () => import.meta.url.length;");
  app.write({ "README.md": "New" });
  assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
});

test("a config that ends its process gets a message", () => {
  filtering("const f = () => process.exit(3);").fails(
    "diff",
    "The config's code ended its process with status 3",
  );
});

for (const [way, settings] of Object.entries({
  "by the config's pattern":
    '{ path: join(dirname(new URL(import.meta.url).pathname), "locales/{{lng}}/all.json") }',
  "by its own default": "{}",
})) {
  test(`a language that no example has counts, where a package finds it ${way}`, () => {
    const app = filtering(
      `import { init, t } from "translator"; init(${settings}); const f = (it) => t("hi", it);`,
      {
        ...TRANSLATOR,
        "prompts/p.examples.json": '{ "a": { "topic": "en" } }',
        "locales/en/all.json": '{ "hi": "Hello" }',
        "locales/fr/all.json": '{ "hi": "Salut" }',
      },
    );
    app.write({ "README.md": "New" });
    assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
    app.write({ "locales/fr/all.json": '{ "hi": "Bonjour" }' });
    const { status, stdout } = app.run("diff --exit-code");
    assert.deepEqual([status, stdout.includes("locales/fr/all.json")], [1, true]);
  });
}

test("an edited file that shows does not hide one that does not", () => {
  const app = filtering('const f = (t) => readFileSync(`data/faq/${t}.md`, "utf8");');
  app.write({ "data/faq/refund.md": "New refund" });
  assert.match(app.succeeds("diff").stdout, /\+New refund\n\n$/);
  app.write({ "data/faq/ship.md": "New ship" });
  assert.match(app.succeeds("diff").stdout, /\+New refund\n.*which can read data\/faq\/ship.md @@/s);
});

test("an edited entry that shows does not hide one that does not", () => {
  const config = (refund, ship) => ({
    "promptree.config.js": `const table = { refund: "${refund} refund", ship: "${ship} ship" };
      export default { filters: { f: (t) => table[t] }, globals: { table } };`,
  });
  const app = filtering("", { ...config("Old", "Old"), "prompts/q.jinja": "{{ table.refund }}" });
  app.write(config("New", "Old"));
  assert.doesNotMatch(app.succeeds("diff").stdout, /no example reaches/);
  app.write(config("New", "New"));
  assert.match(app.succeeds("diff").stdout, /^ \{\{ topic \| f \}\}\n-Old ship\n\+New ship$/m);
});

const READ = 'const read = (...parts) => readFileSync(join(...parts), "utf8");';

for (const [way, code] of Object.entries({
  "an object": `const paths = { faq: join(dirname(new URL(import.meta.url).pathname), "data/faq") };
    const f = (t) => read(paths.faq, t + ".md");`,
  "a class": `class Faq { constructor(dir) { this.dir = dir; } get(t) { return read(this.dir, t + ".md"); } }
    const faq = new Faq("data/faq"), f = (t) => faq.get(t);`,
  "a factory": 'const loader = ({ dir }) => (t) => read(dir, `${t}.md`), f = loader({ dir: "data/faq" });',
  "a default": `const dir = process.env.FAQ_DIR ?? "data/faq";
    const f = (t) => (process.env.NODE_ENV === "test" ? "" : read(dir, t + ".md"));`,
  "a loop": `function f(t) {
    for (const d of ["content", "data/faq"]) if (existsSync(join(d, t + ".md"))) return read(d, t + ".md"); }`,
  "a glob": `import { globSync } from "glob";
    const texts = globSync("data/faq/*.md").map((path) => read(path)), f = () => texts[0];`,
  "a walk": `const walk = (dir) => readdirSync(dir, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? walk(join(dir, entry.name)) : read(dir, entry.name));
    const texts = walk("data"), f = () => texts[0];`,
  "a table": `const paths = { refund: "data/faq/refund.md", ship: "data/faq/ship.md" }, f = (t) => read(paths[t]);`,
  "a variable":
    'let dir = "content"; if (!existsSync(dir)) dir = "data/faq"; const f = (t) => read(dir, t + ".md");',
  "a cache": `const memo = (get, known = {}) => (key) => (known[key] ??= get(key));
    const cached = memo((path) => read(path)), f = (t) => cached(\`data/faq/\${t}.md\`);`,
  "a search for the root": `function findRoot(d) { while (!existsSync(join(d, "package.json"))) d = dirname(d); return d; }
    const root = findRoot(process.cwd()), f = (t) => read(root, "data", "faq", t + ".md");`,
})) {
  test(`a path that goes through ${way} counts for its own files only`, () => {
    const others = (version) => ({
      "README.md": `${version}`,
      "test/fixture.json": `${version}`,
      "package.json": `{ "type": "module", "version": "${version}.0.0" }`,
    });
    const app = filtering(READ + code, {
      ...others(1),
      "node_modules/glob/index.js": 'exports.globSync = () => ["data/faq/refund.md", "data/faq/ship.md"];',
    });
    app.write({ ...others(2), "data/faq/ship.md": "New ship" });
    assert.match(app.succeeds("diff").stdout, /which can read data\/faq\/ship.md @@\n.*\n\n$/);
  });
}

test("source files that a function reads are data", () => {
  const app = filtering(`${READ} const paths = { snip: "snip" }, f = (t) => read(paths.snip, t);`, {
    "prompts/p.examples.json": '{ "a": { "topic": "refund.ts" } }',
    "snip/refund.ts": "1",
    "snip/ship.ts": "1",
    "src/app.ts": "1",
  });
  app.write({ "snip/ship.ts": "2", "src/app.ts": "2" });
  assert.match(app.succeeds("diff").stdout, /which can read snip\/ship.ts @@/);
});

const TABLE = (refund, ship) => `const table = { refund: "${refund} refund", ship: "${ship} ship" };`;

for (const [option, { config, header, listed }] of Object.entries({
  "a schema": {
    config: `schemas: { "api.ask-v2": { "~standard": {
      version: 1, vendor: "test", validate: ({ topic }) => ({ value: { topic: table[topic] } }) } } }`,
    header: "---\r\ninputs: api.ask-v2\r\n---\r\n",
    listed:
      "prompts/p.jinja: no example reaches these changed lines\n@@ line 2 uses a changed schema @@\n inputs: api.ask-v2",
  },
  defaultSystem: {
    config: "defaultSystem: ({ inputs }) => table[inputs.topic]",
    header: "",
    listed:
      "promptree.config.js: no example reaches these changed lines\n@@ prompts use a changed defaultSystem @@",
  },
})) {
  test(`an edit of ${option} that no render shows is listed beside one that does`, () => {
    const files = (refund, ship, word) => ({
      "promptree.config.js": `${TABLE(refund, ship)} export default { ${config} };`,
      "prompts/p.jinja": `${header}${word} {{ topic }}`,
    });
    const app = filtering("", files("Old", "Old", "About"));
    app.write(files("New", "Old", "About"));
    const { stdout } = app.succeeds("diff");
    assert.match(stdout, /^\+.*New refund$/m);
    assert.doesNotMatch(stdout, /no example reaches/);
    for (const edit of [files("New", "New", "About"), files("Old", "New", "On")]) {
      app.write(edit);
      assert.equal(app.succeeds("diff").stdout.split("\n\n").at(-2), `${listed}\n-Old ship\n+New ship`);
    }
  });
}

test("a changed setting is listed beside a render that shows another edit", () => {
  const files = (options, word) => ({
    "promptree.config.js": `export default { ${options} };`,
    "prompts/p.jinja": `${word} {{ topic }}`,
  });
  const app = filtering("", files('jinja2: true, defaultSystem: "Old"', "About"));
  app.write(files('jinja2: { strictUndefined: true }, limits: { steps: 999 }, defaultSystem: "New"', "On"));
  assert.deepEqual(app.succeeds("diff").stdout.match(/(?<=prompts use a changed )\w+/g), [
    "jinja2",
    "limits",
  ]);
});

test("today's config runs once more only for a changed render that uses its code", () => {
  const app = filtering('console.error("loaded"); const f = (it) => it;', { "prompts/q.jinja": "Old" });
  const loads = () => app.succeeds("diff").stderr.match(/loaded/g).length;
  app.write({ "prompts/q.jinja": "New" });
  assert.equal(loads(), 2);
  app.write({ "prompts/p.jinja": "On {{ topic | f }}" });
  assert.equal(loads(), 3);
});

test("a prompt that calls an input needs no example", () => {
  const app = filtering("const f = (it) => it;", { "prompts/q.jinja": "{{ user.greeting() | f }}" });
  assert.deepEqual(app.run("diff --exit-code"), NO_CHANGE);
});
