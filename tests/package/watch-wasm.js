/** Watches the wasm instances that are made from now on. promptree makes its first at the first call. */
export function watchWasm() {
  let latest;
  let instances = 0;
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parameters) {
      super(...parameters);
      latest = this.exports.memory;
      instances++;
    }
  };
  return {
    /** How many have been made. */
    instances: () => instances,
    /** The memory of the latest. */
    memory: () => latest,
    /** The size of that. */
    bytes: () => latest.buffer.byteLength,
  };
}
