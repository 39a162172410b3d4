// Made-up trees must render as they do in Python. For other trees, or more of them:
//
//     GENERATED_SEED=7 GENERATED_COUNT=5000 node --test tests/jinja2/generated.test.js

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { generateTree } from "./grammar/tree.js";
import { withPromptree, withPython } from "./render.js";

const seed = Number(process.env.GENERATED_SEED ?? 1);
const count = Number(process.env.GENERATED_COUNT ?? 300);
const SHOWN = 5;

/** The trees have no newlines, so the settings for whitespace would only repeat the work. */
const SETTINGS = ["default", "strict"];

const trees = Array.from({ length: count }, (_, index) => generateTree(seed * 1_000_003 + index));
const expected = withPython(trees, SETTINGS);

/** A limit or a fault is reported with its tree, like any other disagreement. */
function attempt(tree) {
  try {
    return withPromptree(tree, SETTINGS);
  } catch (error) {
    return { thrown: String(error) };
  }
}

const describe = ({ tree, python, promptree }) =>
  [
    ...Object.entries(tree).map(([path, text]) => `${path}: ${text}`),
    `  Jinja2:    ${JSON.stringify(python)}`,
    `  promptree: ${JSON.stringify(promptree)}`,
  ].join("\n");

test("most of the trees render in Python, and some are errors", () => {
  const shareOf = (name) =>
    expected.filter((result) => (result?.default === undefined ? result : result[name]) !== null).length /
    count;
  assert.ok(shareOf("default") > 0.75 && shareOf("default") < 1, `${shareOf("default")} render`);
  assert.ok(shareOf("strict") > 0.25, `${shareOf("strict")} render with strictUndefined`);
});

test(`${count} trees from seed ${seed} render as in Python`, () => {
  const disagreements = trees
    .map((tree, index) => ({ tree, python: expected[index], promptree: attempt(tree) }))
    .filter(({ python, promptree }) => !isDeepStrictEqual(python, promptree))
    .sort((a, b) => JSON.stringify(a.tree).length - JSON.stringify(b.tree).length);
  const shortest = disagreements.slice(0, SHOWN).map(describe).join("\n\n");
  assert.ok(disagreements.length === 0, `${disagreements.length} disagree. The shortest:\n\n${shortest}`);
});
