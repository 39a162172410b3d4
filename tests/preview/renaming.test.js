// That a rename does not change what any call renders, whichever variants it chooses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import fc from "fast-check";

const { outputFiles } = await build({
  stdin: {
    contents: `
      export { relink } from "./www/worker/relink.ts";
      export { createPrompts } from "./pkg-template/index.ts";`,
    resolveDir: fileURLToPath(new URL("../..", import.meta.url)),
  },
  bundle: true,
  format: "esm",
  write: false,
});
const { relink, createPrompts } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const CHOICES = [[], ["fr"], ["acme"], ["fr", "acme"], ["acme", "fr"]];
const NAMES = [
  "mood",
  "_mood",
  "./mood",
  "_mood.jinja",
  "a/mood",
  "_mood+fr.jinja",
  "p.md",
  "p+fr.md",
  "extra",
];
const FILES = ["a/hi.jinja", "_mood.jinja", "a/_mood.jinja", "p.md", "a/_extra.jinja"].flatMap((path) =>
  ["", "+fr", "+acme"].map((variant) => path.replace(".", `${variant}.`)),
);

/** Some of the files. Each says which it is, and the prompts include a few names. */
const trees = fc
  .tuple(fc.subarray(FILES), fc.array(fc.subarray(NAMES, { maxLength: 3 }), { minLength: 3, maxLength: 3 }))
  .map(([paths, includes]) => {
    const textOf = (path) => {
      const names = includes[FILES.indexOf(path)] ?? [];
      return `<${path}>${names.map((name) => `{% include "${name}" ignore missing %}`).join("")}`;
    };
    const plain = ["a/hi.jinja", "_mood.jinja", "p.md"];
    return Object.fromEntries([...plain, ...paths].map((path) => [path, textOf(path)]));
  });

function renamed(tree, moves) {
  const keyed = new Map(moves.map(([from, to]) => [`0:${from}`, to]));
  const { texts, leftOver } = relink(createPrompts, [tree], keyed, []);
  const files = Object.entries(tree).map(([path, text]) => [
    keyed.get(`0:${path}`) ?? path,
    texts.get(`0:${path}`) ?? text,
  ]);
  return { prompts: createPrompts(Object.fromEntries(files)), leftOver };
}

test("after a variant's file is renamed, a call that also chooses the new variant renders as before", () => {
  const property = fc.property(trees, fc.nat(), (tree, pick) => {
    const variants = Object.keys(tree).filter(
      (path) => path.includes("+") && path.replace(/\+\w+/, "") in tree,
    );
    fc.pre(variants.length > 0);
    const path = variants[pick % variants.length];
    const [, old] = /\+(\w+)/.exec(path);
    const { prompts, leftOver } = renamed(tree, [[path, path.replace(`+${old}`, "+new")]]);
    assert.deepEqual(leftOver, []);
    for (const choice of CHOICES) {
      const now = choice.flatMap((variant) => (variant === old ? ["new", old] : variant));
      assert.equal(
        prompts.render("a/hi", {}, { variants: now }),
        createPrompts(tree).render("a/hi", {}, { variants: choice }),
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("after a file is renamed with its variants, each call renders as before, or the rename says so", () => {
  const renames = fc.constantFrom(
    ["a/hi", "b/hi"],
    ["_mood", "c/_feel"],
    ["a/_mood", "a/_feel"],
    ["p", "c/q"],
  );
  let exact = 0;
  const property = fc.property(trees, renames, (tree, [from, to]) => {
    const family = Object.keys(tree).filter((path) => path.split(/[+.]/)[0] === from);
    fc.pre(family.some((path) => !path.includes("+")));
    const moves = family.map((path) => [path, to + path.slice(from.length)]);
    const { prompts, leftOver } = renamed(tree, moves);
    if (leftOver.length === 0) exact++;
    for (const variants of leftOver.length === 0 ? CHOICES : [[]]) {
      assert.equal(
        prompts.render(from === "a/hi" ? to : "a/hi", {}, { variants }),
        createPrompts(tree).render("a/hi", {}, { variants }),
      );
    }
  });
  fc.assert(property, { seed: 7, numRuns: 100 });
  assert.ok(exact > 75, `${exact} renames had nothing left over`);
});
