// Runs the examples of the pages that have no tests of their own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { check, vocabulary } from "../../pkg/tools.js";
import { projectRoot } from "../../scripts/run.js";
import { temporaryFolder } from "../support/folders.js";

const read = (page) => readFileSync(join(projectRoot, page), "utf8");

/** The code in the two cells of each row, in the tables with this header. */
function rowsOf(page, header) {
  const tables = read(page)
    .split("\n\n")
    .filter((block) => block.includes(`\n${header}\n`));
  const rows = tables.flatMap((table) => [...table.matchAll(/^\| `(.*?)`[^|`]* \| `(.*)` \|$/gm)]);
  assert.equal(rows.length, tables.join("\n").match(/^\| `/gm).length);
  return rows.map((row) => row.slice(1).map((cell) => cell.replaceAll("\\|", "|").replaceAll("⏎", "\n")));
}

for (const page of ["docs/language.md", "docs/helpers.md"]) {
  test(`${page}: each template gives its output`, () => {
    const rows = rowsOf(page, "| Template | Output |");
    assert.deepEqual(
      rows.map(([template]) => [template, createPrompts({ "t.j2": template }).render("t")]),
      rows,
    );
  });
}

test("docs/language.md: each template gives what its TypeScript does", () => {
  const inputs = { user: { name: "Bo", vip: true }, late: false, docs: [{ title: "A" }, { title: "B" }] };
  for (const [typeScript, template] of rowsOf("docs/language.md", "| TypeScript | Jinja |")) {
    for (const tags of [[], ["old", "new", "red"]]) {
      const scope = { ...inputs, tags };
      const expected = new Function(...Object.keys(scope), `return ${typeScript}`)(...Object.values(scope));
      assert.equal(createPrompts({ "t.j2": template }).render("t", scope), String(expected), template);
    }
  }
});

test("docs/from-ruby.md: each translation passes check", () => {
  const rows = rowsOf("docs/from-ruby.md", "| ERB | Jinja |");
  const tree = Object.fromEntries(rows.map(([, jinja], index) => [`row_${index}.j2`, jinja]));
  const prompts = createPrompts({ ...tree, "shared/_rules.j2": "", "shared/_item.j2": "{{ item }}" });
  assert.deepEqual(
    check(prompts).filter(({ severity }) => severity === "error"),
    [],
  );
});

test("each filter, test and function is in the docs", () => {
  const pages = read("docs/language.md") + read("docs/helpers.md");
  const names = Object.values(vocabulary(createPrompts({})))
    .flat()
    .map(({ name }) => name);
  assert.deepEqual(
    names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(pages)),
    [],
  );
});

/** A statement, and after `// →` its value, which may go on in further comment lines. */
const SHOWN_VALUE = /^(.*);\s\/\/ → (.*(?:\n\/\/ {2,}.*)*)/gm;

for (const page of [
  "README.md",
  ...[
    "prompts",
    "language",
    "schemas",
    "messages",
    "variants",
    "overrides",
    "budget",
    "errors",
    "versions",
    "tools",
  ].map((name) => `docs/${name}.md`),
]) {
  test(`${page}: the code gives the values that it shows`, () => {
    const [text, cwd] = [read(page), temporaryFolder()];
    const write = (path, content) => {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), content);
    };
    const node = (...parameters) => execFileSync(process.execPath, parameters, { cwd, stdio: "pipe" });
    write("package.json", '{ "type": "module" }');
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(projectRoot, join(cwd, "node_modules/promptree"));
    for (const name of ["zod", "@opentelemetry"])
      symlinkSync(join(projectRoot, "tests/libraries/node_modules", name), join(cwd, "node_modules", name));

    for (const [, path, template] of text.matchAll(/^`(.*)`:\n\n```jinja\n([^]*?)^```/gm))
      write(path, template);
    for (const [, command] of text.matchAll(/^npx promptree (.*)/gm))
      node(join(projectRoot, "pkg/cli.js"), ...command.split(" "));
    const code = [...text.matchAll(/^```js\n([^]*?)^```/gm)].map(([, block]) => block).join("\n");
    const asserted = code.replace(
      SHOWN_VALUE,
      (_, actual, shown) => `assert.deepEqual(${actual}, ${shown.replaceAll("\n//", "\n")});`,
    );
    assert.ok(asserted !== code && !asserted.includes("→"));
    write("main.js", `import assert from "node:assert/strict";\n${asserted}`);
    node("main.js");
  });
}

test("each link leads to a file and a heading", () => {
  const pages = [
    "README.md",
    "CHANGELOG.md",
    ...readdirSync(join(projectRoot, "docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const anchors = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(projectRoot, target)) || (anchor && !anchors(target).includes(anchor));
      })
      .map(([link]) => `${page} ${link}`),
  );
  assert.deepEqual(broken, []);
});
