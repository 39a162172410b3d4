// Many trees with the same templates, which stay alive and are used in turn.

import { createLibrary } from "../cases/library.js";
import { nameOf, sourcesFor } from "../engines/index.js";
import { flatCopy, flatten } from "./flat.js";

let renders;
let inputs;

export async function prepare({ adapter, trees, templates, sections }) {
  const { load } = await import(adapter);
  const library = createLibrary(templates, sections);
  const sources = sourcesFor("promptree", library.templates);
  const loaded = Array.from({ length: trees }, () => load(flatCopy(sources)));
  // Each render is from another tree than the last.
  renders = Object.keys(sources).flatMap((path) => loaded.map(({ render }) => render(nameOf(path))));
  inputs = flatCopy(library.inputs);
}

/** Renders every template of every tree, for at least so long, and returns the microseconds of one render. */
export function time({ milliseconds }) {
  const start = performance.now();
  let count = 0;
  do {
    // A small set goes round many times for each look at the clock.
    const end = count + 1000;
    for (; count < end; count += renders.length) for (const render of renders) flatten(render(inputs));
  } while (performance.now() - start < milliseconds);
  return ((performance.now() - start) * 1000) / count;
}
