// The statements that tie files together.

import { BLOCKS, NUMBERS, TEXTS, inner } from "./scope.js";

export function include({ random, usedFiles, captured }) {
  usedFiles.add("part.j2");
  // Python writes an include without context past whatever is collecting the output, which is a bug of its own.
  const contexts = ["", "", " with context", captured ? "" : " without context"];
  const name = random.pick(["'part.j2'", "'part.j2'", "['none.j2', 'part.j2']", "'part' ~ '.j2'"]);
  return `{% include ${name}${random.pick(contexts)} %}`;
}

export function importing({ random, usedFiles, known, library }) {
  usedFiles.add("lib.j2");
  const context = random.pick(["", "", " with context", " without context"]);
  if (random.chance(0.5)) {
    known.add("lib");
    return `{% import 'lib.j2' as lib${context} %}`;
  }
  for (const name of library) known.add(name);
  const names = random.pick([TEXTS, NUMBERS]);
  const variable = random.pick([random.pick(names), `${random.pick(names)} as ${random.pick(names)}`]);
  return `{% from 'lib.j2' import ${[...library, variable].join(", ")}${context} %}`;
}

export const freeBlocks = ({ blocks, ownBlocks }) => blocks.filter((name) => !ownBlocks.has(name));

export function block(scope, body, name = scope.random.pick(freeBlocks(scope))) {
  const { random } = scope;
  const scoped = random.chance(0.4);
  const head = `block ${name}${scoped ? " scoped" : ""}`;
  scope.ownBlocks.add(name);
  if (random.chance(0.05)) return `{% ${head} required %}{% endblock %}`;

  const inside = inner(scope, [], {
    blocks: BLOCKS.slice(BLOCKS.indexOf(name) + 1),
    canBreak: false,
    hasLoop: scope.hasLoop && scoped,
    hasSuper: scope.inheritedBlocks.has(name),
    captured: false,
  });
  return `{% ${head} %}[${body(inside)}]{% endblock %}`;
}
