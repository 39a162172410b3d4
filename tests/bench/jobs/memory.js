import { renderEach } from "./first.js";

/** Collects every wasm instance that is made from now on. */
function watchInstances() {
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
 * The bytes that promptree's wasm grows by for each template that it keeps compiled. Memory grows in steps and
 * is reused, so this is a mean over many, after a first few that pay for compiling's working space.
 */
export async function memoryPerTemplate({ adapter, sources, names, inputs, warmUp }) {
  const instances = watchInstances();
  const { render } = (await import(adapter)).load(sources);
  const bytesAfter = (some) => {
    for (const name of some) render(name)(inputs);
    return instances.reduce((sum, { exports }) => sum + exports.memory.buffer.byteLength, 0);
  };
  const before = bytesAfter(names.slice(0, warmUp));
  return (bytesAfter(names.slice(warmUp)) - before) / (names.length - warmUp);
}
