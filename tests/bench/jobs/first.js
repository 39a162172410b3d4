import { flatten } from "./flat.js";

/** Times loading the sources and rendering each of the names once. */
export async function renderEach({ adapter, sources, names, inputs }) {
  const { load } = await import(adapter);
  const outputs = [];
  const start = performance.now();
  const loaded = load(sources);
  for (const name of names) {
    // Only an engine that is asynchronous pays for waiting.
    const render = loaded.render(name);
    const output = render instanceof Promise ? await (await render)(inputs) : render(inputs);
    flatten(output);
    outputs.push(output);
  }
  return { milliseconds: performance.now() - start, outputs };
}
