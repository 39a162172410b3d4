// Renders the cases over and over, with the one engine of this process.

import { createCase } from "../cases/index.js";
import { nameOf, sourcesFor } from "../engines/index.js";
import { flatCopy, flatten } from "./flat.js";

/** Renders take turns among this many inputs, so that remembering the last one does not help. */
const VARIANTS = 4;

const prepared = new Map();

/** Exported so that the compiler cannot drop the work that goes into it. */
export let checksum = 0;

/** Compiles a case, and returns its outputs as text. */
export async function prepare({ engine, adapter, id, name, language }) {
  const { templates, inputs, instance, call = "render" } = createCase(name, language);
  const { load } = await import(adapter);
  const loaded = load(flatCopy(sourcesFor(engine, templates)));
  const render = await (loaded[call] ?? loaded.render)(nameOf(Object.keys(templates)[0]));

  const variants = Array.from({ length: VARIANTS }, instance ?? (() => flatCopy(inputs())));
  const results = variants.map((variant) => render(variant));
  prepared.set(id, { render, variants, repeat: results[0] instanceof Promise ? repeatAsync : repeat });
  return (await Promise.all(results)).map(asText);
}

/** Engines differ in where a message keeps its history, and in whether they trim it. */
function asText(result) {
  if (typeof result === "string") return result;
  const textOf = (message) => (message.raw ?? message).content.map((part) => part.text.trim());
  return JSON.stringify(result.messages.map((message) => [message.role, textOf(message)]));
}

function repeat(render, variants, count) {
  let sum = 0;
  for (let index = 0; index < count; index++) sum ^= flatten(render(variants[index % VARIANTS]));
  return sum;
}

async function repeatAsync(render, variants, count) {
  let sum = 0;
  for (let index = 0; index < count; index++) sum ^= flatten(await render(variants[index % VARIANTS]));
  return sum;
}

/** Renders for at least so long, and returns the milliseconds per render. */
export async function time({ id, milliseconds }) {
  const { render, variants, repeat } = prepared.get(id);
  const start = performance.now();
  let renders = 0;
  let elapsed = 0;
  while (elapsed < milliseconds) {
    // Batches grow, so that reading the clock costs next to nothing.
    const count = VARIANTS * Math.ceil((renders + 1) / (4 * VARIANTS));
    checksum ^= await repeat(render, variants, count);
    renders += count;
    elapsed = performance.now() - start;
  }
  return elapsed / renders;
}
