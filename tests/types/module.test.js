import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { check as isFormatted } from "prettier";
import { readTree } from "promptree/node";
import { write } from "../support/folders.js";
import { installTarball } from "../support/tarball.js";
import { bundle, compile } from "./compiler.js";

const project = installTarball();
const read = (path) => readFileSync(join(project, path), "utf8");
const load = (path) => import(pathToFileURL(join(project, path)));

const AWKWARD = [
  ...["`", "${", "${process.exit(3)}", "\\", "\\u", "*/", '"', "'", "</ScRiPt>", "<!--", "__proto__"],
  ...[
    "\n",
    "\r",
    " \n",
    "\t",
    "\0",
    "\u2028",
    "\u2029",
    "\u202e",
    "\ufeff",
    "é",
    "😀",
    "\n//# sourceMappingURL=a",
  ],
];

test("text, paths and descriptions stay text", async () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...AWKWARD) }), { seed: 1, numRuns: 200 });
  const description = JSON.stringify(AWKWARD.join(" "));
  write(join(project, "awkward"), {
    ...Object.fromEntries(texts.map((text, index) => [`text_${index}.j2`, text.replaceAll("\0", "")])),
    "`${a}'\"*/ <!--\u2028.j2": "path",
    ["__proto__"]: "not a prototype",
    "includes.j2": '{% include "__proto__" %} {{ a["b */\\n`"] }}',
    "described.j2": `---\ninputs:\n  "a-b": { description: ${description}, enum: [${description}], default: ${description} }\n---\n`,
  });
  bundle(project, "awkward", "--out", "awkward_js.js");
  bundle(project, "awkward", "--out", "awkward_ts.ts");
  assert.deepEqual(compile(project, "awkward_js.d.ts", "awkward_ts.ts").errors, []);

  const expected = readTree(join(project, "awkward"));
  assert.ok(Object.hasOwn(expected, "__proto__"));
  for (const path of ["awkward_js.js", "awkward_ts.js"]) assert.deepEqual((await load(path)).tree, expected);
  for (const path of ["awkward_js.js", "awkward_js.d.ts", "awkward_ts.ts"]) {
    assert.doesNotMatch(read(path), /<\/script|<!--|# sourceMappingURL|[\0\r\u2028\u2029\u202e]|[ \t]\n/i);
  }
});

test("a link leads to its template, whatever the file is called", () => {
  const path = "a (b) [c] 100% #é@x.j2";
  write(project, { [`linked files/${path}`]: "{{ word }}" });
  bundle(project, "linked files", "--out", "src/linked.ts");
  const [, label, address] = read("src/linked.ts").match(/\/\*\* \[(.*)\]\((\S+)\) \*\/\s+word:/);
  assert.equal(label.replaceAll("\\", ""), path);
  assert.match(address, /^\.\.\/[\w%./]+$/);
  const target = new URL(address, pathToFileURL(join(project, "src/linked.ts")));
  assert.equal(readFileSync(target, "utf8"), "{{ word }}");
});

test("names that look alike, or like a type, each keep their own inputs", () => {
  const names = ["a_b", "a/b", "a-b", "AB", "date", "common", "2", "日本", "中国"];
  write(project, {
    ...Object.fromEntries(names.map((name, index) => [`alike/${name}.j2`, `{{ input${index} }}`])),
    "alike_calls.ts": [
      'import { prompts } from "./alike_gen.js";',
      ...names.map((name, index) => `prompts.render("${name}", { input${index}: 1 });`),
      'prompts.render("A::B", { input1: 1 });',
    ].join("\n"),
  });
  bundle(project, "alike", "--out", "alike_gen.ts");
  assert.deepEqual(compile(project, "--noEmit", "alike_calls.ts").errors, []);
});

test("several roots and a config, as .mts and as .mjs", async () => {
  const cwd = installTarball();
  write(cwd, {
    "promptree.config.js": `export default {
      roots: ["app", "library"],
      filters: { shout: (text) => text + "!" },
      defaultSystem: ({ inputs }) => "You are " + inputs.persona,
    };`,
    "app/a.j2": "{{ word | shout }}",
    "library/a.j2": "hidden",
    "src/calls.mts": `
      import * as first from "./first.mjs";
      import * as second from "./second.mjs";
      export const results = [first, second].map(({ prompts, tree }) => [
        tree.length,
        prompts.render("a", { word: "hi" }),
        prompts.renderSystem("a", { persona: "kind" }),
      ]);`,
  });
  bundle(cwd, "--out", "src/first.mts");
  bundle(cwd, "--out", "src/second.mjs");
  assert.deepEqual(compile(cwd, "src/calls.mts").errors, []);
  assert.deepEqual(compile(cwd, "--allowJs", "--noEmit", "src/first.mts").errors, []);
  const { results } = await import(pathToFileURL(join(cwd, "src/calls.mjs")));
  assert.deepEqual(results, Array(2).fill([2, "hi!", "You are kind"]));
});

test("a module keeps its templates' lines, and is the same wherever it is made", async () => {
  const files = [
    ["b.j2", "first line\n  {{ second }} line\n"],
    ["a.j2", "one"],
  ];
  write(join(project, "here"), Object.fromEntries(files));
  write(join(project, "over/here"), Object.fromEntries(files.toReversed()));
  bundle(project, "here", "--out", "here.ts");
  bundle(project, "over/here", "--out", "over/there.ts");
  assert.equal(read("here.ts"), read("over/there.ts"));
  assert.ok(read("here.ts").includes("\nfirst line\n  {{ second }} line\n"));
  assert.ok(await isFormatted(read("here.ts"), { parser: "typescript" }));
});

test("the compiler's work for a call does not grow with 1,000 prompts", () => {
  const indexes = Array.from({ length: 1000 }, (_, index) => index);
  const callsOf = (index) => {
    const call = `("area/task${index}", { input${index}: 1, rows: [{ id: 1 }] });`;
    return ["render", "renderMessages", "renderMessages<string>"].map((method) => `prompts.${method}${call}`);
  };
  const program = (count) =>
    ['import { prompts } from "./many_gen.js";', ...indexes.slice(0, count).flatMap(callsOf)].join("\n");
  write(project, {
    ...Object.fromEntries(
      indexes.map((index) => [
        `many/area/task${index}.j2`,
        `${index % 50 === 0 ? '{% role "user" %}' : ""}{{ input${index} }}{% for row in rows %}{{ row.id }}{% endfor %}`,
      ]),
    ),
    "one.ts": program(1),
    "more.ts": program(101),
  });
  bundle(project, "many", "--out", "many_gen.ts");
  const work = (file) => {
    const { errors, stdout } = compile(project, "--noEmit", "--extendedDiagnostics", file);
    assert.deepEqual(errors, []);
    const counts = [...stdout.matchAll(/^(?:Instantiations|Assignability cache size): +(\d+)/gm)];
    assert.equal(counts.length, 2);
    return Number(counts[0][1]) + Number(counts[1][1]);
  };
  const perCall = (work("more.ts") - work("one.ts")) / 300;
  assert.ok(perCall < 200, `${perCall} instantiations and comparisons for each call`);
});
