// Dependencies point one way, between files and between folders. Imports of types count too.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { test } from "node:test";
import typescript from "typescript";
import { projectRoot } from "../../scripts/run.js";

/** Pairs of an importing file and an imported one, without their extensions. */
function importsIn(folder) {
  const module = (path) => path.replace(/\.[jt]sx?$/, ".*");
  return readdirSync(join(projectRoot, folder), { recursive: true })
    .map((path) => posix.join(folder, ...path.split(sep)))
    .filter((path) => /\.tsx?$/.test(path) && !path.includes("/generated/"))
    .flatMap((path) =>
      typescript
        .preProcessFile(readFileSync(join(projectRoot, path), "utf8"))
        .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
        .map(({ fileName }) => [module(path), module(posix.join(path, "..", fileName))]),
    );
}

/** An import counts where the two paths part: from `a/b/c` to `a/d/e`, it makes `a/b` depend on `a/d`. */
function dependencies(imports) {
  const graph = new Map();
  for (const pair of imports) {
    const [from, to] = pair.map((path) => path.split("/"));
    const depth = from.findIndex((part, index) => part !== to[index]) + 1;
    const [user, used] = [from, to].map((parts) => parts.slice(0, depth).join("/"));
    graph.set(user, (graph.get(user) ?? new Map()).set(used, pair.join(" imports ")));
  }
  return graph;
}

/** Each cycle, as the imports that make it. */
function cycles(imports) {
  const graph = dependencies(imports);
  const [found, done] = [[], new Set()];
  function visit(node, trail) {
    const start = trail.findIndex(({ from }) => from === node);
    if (start >= 0) return found.push(trail.slice(start).map(({ reason }) => reason));
    if (done.has(node)) return;
    for (const [next, reason] of graph.get(node) ?? []) visit(next, [...trail, { from: node, reason }]);
    done.add(node);
  }
  for (const node of graph.keys()) visit(node, []);
  return found;
}

test("a cycle is found between files, and between folders whose files have none", () => {
  const found = (...imports) => cycles(imports.map((pair) => pair.split(" ")));
  assert.deepEqual(found("a b", "b c", "c b"), [["b imports c", "c imports b"]]);
  assert.deepEqual(found("a/x b/x", "b/y a/y"), [["a/x imports b/x", "b/y imports a/y"]]);
  assert.deepEqual(found("a b/x", "b/x c", "a c"), []);
});

test("no import leads back to the file or folder that it is in", () => {
  const imports = ["pkg-template", "www"].flatMap(importsIn);
  assert.ok(imports.length > 100);
  assert.deepEqual(cycles(imports), []);
});
