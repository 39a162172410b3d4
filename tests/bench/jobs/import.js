import { flatten } from "./flat.js";

/** Times importing an engine's adapter, or a module that exports `prompts`, and rendering once. */
export async function importAndRender({ module, sources, name, inputs }) {
  const start = performance.now();
  const { prompts, load } = await import(module);
  const output = prompts ? prompts.render(name, inputs) : await (await load(sources).render(name))(inputs);
  flatten(output);
  return { milliseconds: performance.now() - start, outputs: [output] };
}
