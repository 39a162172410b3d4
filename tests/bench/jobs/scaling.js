// Work for promptree that comes in any size.

import { createLibrary } from "../cases/library.js";
import { createText } from "../cases/text.js";
import { nameOf, sourcesFor } from "../engines/index.js";
import { flatCopy, flatten } from "./flat.js";

function renderRows(load, count) {
  const text = createText("ascii");
  const inputs = flatCopy({
    rows: text.list(count, (id) => ({ id, name: text.words(2), note: text.sentence() })),
  });
  const source = "{% for row in rows %}\n{{ row.id }}. {{ row.name | upper }}: {{ row.note }}\n{% endfor %}";
  const render = load({ "rows.jinja": source }).render("rows");
  return () => flatten(render(inputs));
}

function loadAndRenderEach(load, { templates, inputs }) {
  const sources = flatCopy(sourcesFor("promptree", templates));
  const names = Object.keys(sources).map(nameOf);
  return () => {
    const { render } = load(sources);
    for (const name of names) flatten(render(name)(inputs));
  };
}

const WORK = {
  rows: renderRows,
  template: (load, sections) => loadAndRenderEach(load, createLibrary(1, sections)),
  tree: (load, files) => loadAndRenderEach(load, createLibrary(files, 3)),
};

let work;

export async function prepare({ adapter, kind, size }) {
  const { load } = await import(adapter);
  work = WORK[kind](load, size);
}

/** Repeats the work for at least so long, and returns the milliseconds that it takes once. */
export function time({ milliseconds }) {
  const start = performance.now();
  let count = 0;
  do {
    work();
    count++;
  } while (performance.now() - start < milliseconds);
  return (performance.now() - start) / count;
}
