import { renderEach } from "./first.js";

/** Collects every wasm instance that is made from now on. */
export function watchInstances() {
  const instances = [];
  const { Instance, instantiateStreaming } = WebAssembly;
  WebAssembly.Instance = class extends Instance {
    constructor(...parameters) {
      super(...parameters);
      instances.push(this);
    }
  };
  WebAssembly.instantiateStreaming = async (...parameters) => {
    const result = await instantiateStreaming(...parameters);
    instances.push(result.instance);
    return result;
  };
  return instances;
}

/** The bytes of memory in each wasm instance that was made to render the templates. */
export async function memoryAfter(library) {
  const instances = watchInstances();
  const { outputs } = await renderEach(library);
  return { sizes: instances.map(({ exports }) => exports.memory.buffer.byteLength), outputs };
}

/**
 * The bytes that promptree's wasm needs for each template that it keeps compiled. Memory grows in strides, so this
 * compares the first and the last time that it was full, after a few templates have paid for the working space.
 */
export async function memoryPerTemplate({ adapter, sources, names, inputs, warmUp }) {
  const instances = watchInstances();
  const { render } = (await import(adapter)).load(sources);
  const size = () => instances.reduce((sum, { exports }) => sum + exports.memory.buffer.byteLength, 0);
  const full = names.flatMap((name, count) => {
    const bytes = size();
    render(name)(inputs);
    return count >= warmUp && size() > bytes ? [{ count, bytes }] : [];
  });
  if (full.length < 2) return 0;
  return (full.at(-1).bytes - full[0].bytes) / (full.at(-1).count - full[0].count);
}
