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

function printRows(load, count, extra) {
  const text = createText("ascii");
  const rows = flatCopy(text.list(count, (id) => ({ id, name: text.words(2), note: text.sentence() })));
  Object.assign(rows.at(-1), extra);
  const render = load({ "rows.jinja": "{{ rows | tojson }}" }).render("rows");
  return () => flatten(render({ rows }));
}

/** A file of so many of something, from the part that declares each and the part that uses it. */
function manyInOneFile(load, count, { declare, use, around = (declarations) => declarations }) {
  const each = (write) => Array.from({ length: count }, (_, index) => write(index)).join("");
  const jinja = around(each(declare)) + each(use);
  return loadAndRenderEach(load, { templates: { "many.jinja": { jinja } }, inputs: {} });
}

const MACROS = {
  declare: (index) => `{% macro m${index}(text) %}${index}: {{ text }}{% endmacro %}\n`,
  use: (index) => `{{ m${index}("a") }}\n`,
};

const INPUTS = {
  declare: (index) => `  input${index}: { type: integer, default: ${index} }\n`,
  use: (index) => `{{ input${index} }}\n`,
  around: (declarations) => `---\ninputs:\n${declarations}---\n`,
};

const WORK = {
  rows: renderRows,
  template: (load, sections) => loadAndRenderEach(load, createLibrary(1, sections)),
  tree: (load, files) => loadAndRenderEach(load, createLibrary(files, 3)),
  json: (load, count) => printRows(load, count, {}),
  jsonWithDate: (load, count) => printRows(load, count, { at: new Date(0) }),
  macros: (load, count) => manyInOneFile(load, count, MACROS),
  inputs: (load, count) => manyInOneFile(load, count, INPUTS),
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
