// Makes up trees of templates whose `main.j2` renders with ../inputs.json.

import { condition } from "./expressions.js";
import { block, freeBlocks } from "./files.js";
import { macro } from "./macros.js";
import { createRandom } from "./random.js";
import { BLOCKS, MACROS, fileScope } from "./scope.js";
import { body, newState } from "./statements.js";

/** Shows what the statements before it left behind. */
function ending({ random, known }) {
  const names = ["a", "b", "i", "j", "name", "count"].filter(() => random.chance(0.3));
  if (known.has("ns")) names.push("ns.text", "ns.total");
  if (known.has("xs")) names.push("xs");
  return names.map((name) => `|{{ ${name} | default('') }}`).join("");
}

const opening = (scope) =>
  ["ns", "xs"].map((name) => (scope.random.chance(0.4) ? newState(scope, name) : "")).join("");

function partial(random) {
  const scope = fileScope(random, { depth: 1, macros: ["plain"] });
  const reach = random.pick([
    "",
    "{{ loop.index if loop is defined else '-' }}",
    "{{ plain('p', 1) if plain is defined else '-' }}",
    "{% if ns is defined %}{% set ns.total = ns.total + 1 %}{% endif %}",
  ]);
  return `<${reach}${body(scope)}${ending(scope)}>`;
}

function library(random, macros) {
  // Whether two imports share a module's state depends on Python's cache of templates, so it has none.
  const scope = fileScope(random, { depth: 1, keepsState: false });
  return body(scope, 2) + macros.map((name) => macro(scope, body, name)).join("") + body(scope, 1);
}

function child(scope, parent) {
  const { random } = scope;
  const outside = () => (random.chance(0.4) ? body({ ...scope, depth: 1 }, 2) : "");
  const tag = `{% extends '${parent}' %}`;
  let text = random.chance(0.2) ? outside() : "";
  text += random.chance(0.25) ? `{% if ${condition(scope)} %}${tag}{% endif %}` : tag;
  text += opening(scope) + outside();
  for (const name of BLOCKS) {
    const share = scope.inheritedBlocks.has(name) ? 0.7 : 0.15;
    if (freeBlocks(scope).includes(name) && random.chance(share)) text += block(scope, body, name);
  }
  return text + outside();
}

export function generateTree(seed) {
  const random = createRandom(seed);
  const shared = {
    files: ["part.j2", "lib.j2"].filter(() => random.chance(0.3)),
    usedFiles: new Set(),
    library: MACROS.filter(() => random.chance(0.3)),
  };
  const chain = random.pick([[], [], [], [], ["base.j2"], ["base.j2", "middle.j2"]]).concat("main.j2");
  const blocks = chain.length > 1 || random.chance(0.2) ? BLOCKS : [];

  const tree = {};
  const inheritedBlocks = new Set();
  for (const [index, path] of chain.entries()) {
    const depth = random.pick([1, 2, 2, chain.length > 1 ? 2 : 3]);
    const scope = fileScope(random, { ...shared, depth, blocks, inheritedBlocks });
    if (index > 0) {
      tree[path] = child(scope, chain[index - 1]);
    } else {
      tree[path] = opening(scope) + body(scope, 4);
      if (chain.length > 1 && scope.ownBlocks.size === 0) tree[path] += block(scope, body);
      tree[path] += ending(scope);
    }
    for (const name of scope.ownBlocks) inheritedBlocks.add(name);
  }
  if (shared.usedFiles.has("part.j2")) tree["part.j2"] = partial(random);
  if (shared.usedFiles.has("lib.j2")) tree["lib.j2"] = library(random, shared.library);
  return tree;
}
