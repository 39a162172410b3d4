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
