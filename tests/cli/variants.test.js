import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { compile } from "../types/compiler.js";
import { project } from "./project.js";

const FILES = {
  "prompts/reply.prompt.j2": '---\nmodel: small\n---\nHi {{ name }}\n{% include "tone" %}',
  "prompts/reply.prompt+fr.j2": '---\nlang: fr\n---\nSalut {{ name }}\n{% include "merci.md" %}',
  "prompts/reply.examples.json": '{ "one": { "name": "Al", "brand": { "name": "Acme" } } }',
  "prompts/_tone.j2": "Plain",
  "prompts/_tone+acme.j2": "From {{ brand.name }}",
  "prompts/merci.md": "Merci",
  "prompts/merci+acme.md": "Bisous",
};

test("render, list, inspect and check", () => {
  const app = project(FILES);
  assert.equal(
    app.succeeds("render reply --example one --variant acme --variant fr").stdout,
    "Salut Al\nBisous\n",
  );
  assert.deepEqual(
    JSON.parse(app.succeeds("list --json").stdout).map(({ name, variants }) => [name, variants]),
    [["reply", ["acme", "fr"]]],
  );
  const { stdout } = app.succeeds("inspect reply --variant fr");
  assert.match(stdout, /prompt\+fr.j2 \(variant fr\)\n {2}prompts\/reply.prompt.j2 \(hidden\)/);
  assert.match(stdout, /Variants\n {2}acme\n {2}fr\n/);
  const winners = (flags) =>
    JSON.parse(app.succeeds(`inspect tone --json${flags}`).stdout).files.map(({ wins }) => wins);
  assert.deepEqual(winners(""), [true, false]);
  assert.deepEqual(winners(" --variant acme"), [false, true]);
  assert.match(app.succeeds("check --strict").stderr, /Checked 6 files/);
});

test("diff shows a variant's change under it, and a shared change once", () => {
  const app = project(FILES);
  app.commit();
  const titles = () => app.succeeds("diff").stdout.match(/^\w.*: .*$/gm);
  app.write({ "prompts/reply.prompt.j2": FILES["prompts/reply.prompt.j2"].replace("Hi", "Hello") });
  assert.deepEqual(titles(), ['reply with "one": changed']);
  app.commit();
  app.write({ "prompts/merci+acme.md": "Bises", "prompts/_tone+de.j2": "Schlicht" });
  rmSync(join(app.cwd, "prompts/_tone+acme.j2"));
  assert.deepEqual(titles().sort(), [
    'reply +acme with "one": changed',
    'reply +de with "one": changed',
    'reply +fr +acme with "one": changed',
  ]);
});

test("a bundle holds the variants, and its types are enough for each", async () => {
  const app = project({
    ...FILES,
    "prompts/reply.system_prompt+eu.j2": "{{ law }}",
    "main.ts": `import { prompts } from "./prompts.gen.js";
const [name, brand] = ["Al", { name: "Acme" }];
const { meta } = prompts.renderMessages("reply", { name, brand, law: "" });
export const settings: [string, string | undefined] = [meta.model, meta.lang];
// @ts-expect-error
export const lang: string = meta.lang;
// @ts-expect-error
prompts.render("reply", { name });
// @ts-expect-error
prompts.render("reply", { name, brand: {} });
// @ts-expect-error
prompts.renderMessages("reply", { name, brand });
`,
  });
  app.succeeds("bundle --out prompts.gen.js");
  assert.deepEqual(compile(app.cwd, "--noEmit", "main.ts").errors, []);
  const { prompts } = await app.import("prompts.gen.js");
  assert.equal(prompts.render("reply", { name: "Al" }, { variants: ["fr", "acme"] }), "Salut Al\nBisous");
});
