// Tenants that each override one file of a large tree, stay alive and are used in turn.

import { createLibrary } from "../cases/library.js";
import { nameOf, sourcesFor } from "../engines/index.js";
import { flatCopy, flatten } from "./flat.js";
import { watchInstances } from "./memory.js";

const OWN = "reply";
/** Each set's key to override, and the name that it renders at a turn. */
const SETS = {
  prompt: { key: OWN, name: () => OWN },
  partial: { key: "_tone.jinja", name: () => OWN },
  others: { key: OWN, name: (names, turn) => names[turn % names.length] },
};

let renderAt;
let turn = 0;

/** The bytes in use. JavaScript's count only where garbage can be collected on request. */
function bytesIn(instances) {
  globalThis.gc?.();
  const heap = globalThis.gc ? globalThis.process.memoryUsage().heapUsed : 0;
  return instances.reduce((sum, { exports }) => sum + exports.memory.buffer.byteLength, heap);
}

/** With no tenants, the base renders alone. Returns the bytes that each tenant took. */
export async function prepare({ promptree, set, tenants, templates }) {
  const instances = watchInstances();
  const { createPrompts } = await import(promptree);
  const library = createLibrary(templates);
  const sources = sourcesFor("promptree", library.templates);
  const [names, inputs] = [Object.keys(sources).map(nameOf), flatCopy(library.inputs)];
  const reply = (n) => `Greet {{ user.name }} for shop ${n}. {% include "tone" %}`;
  const tone = (n) => `Be warm to {{ user.name }}, as shop ${n} is.`;
  const base = createPrompts(flatCopy({ ...sources, [`${OWN}.jinja`]: reply(0), "_tone.jinja": tone(0) }));
  for (const name of [...names, OWN]) base.render(name, inputs);

  const { key, name } = SETS[set];
  const before = bytesIn(instances);
  const text = key === OWN ? reply : tone;
  const all = Array.from({ length: tenants }, (_, n) => base.with(flatCopy({ [key]: text(n) })));
  const users = tenants > 0 ? all : [base];
  // Each round gives a tenant another name than the last.
  renderAt = (at) => users[at % users.length].render(name(names, at + Math.floor(at / 5000)), inputs);
  for (const prompts of users) prompts.render(OWN, inputs);
  for (let at = 0; at < 20 * users.length; at++) renderAt(at);
  return (bytesIn(instances) - before) / users.length;
}

/** Renders for at least so long, and returns the microseconds of one render. */
export function time({ milliseconds }) {
  const [start, first] = [performance.now(), turn];
  do {
    for (const end = turn + 5000; turn < end; turn++) flatten(renderAt(turn));
  } while (performance.now() - start < milliseconds);
  return ((performance.now() - start) * 1000) / (turn - first);
}
