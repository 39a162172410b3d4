// The few imports that tests/bridge.rs needs, for plain objects, strings and small integers. It stands in for
// pkg-template/engine/host.ts so that `wasm-pack test` works with no npm packages to compile TypeScript.

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- tests/bridge.rs evaluates this file and calls it
function install(memory, files) {
  const TAGS = { undefined: 0, number: 3, string: 6, array: 8, object: 10 };
  const WORDS_PER_PIECE = 4;
  const rows = [];
  const kept = [];
  const stored = (id) => [kept[id >> 2], String(id >> 2), rows[id >> 2], rows[id >> 2]][id & 3];
  const bytesAt = (pointer, length) => new Uint8Array(memory.buffer, pointer, length);
  const decode = (pointer, length) => new TextDecoder().decode(bytesAt(pointer, length));

  function put(row, value) {
    rows[row] = value;
    const payload = typeof value === "number" ? value : (value?.length ?? 0);
    return TAGS[Array.isArray(value) ? "array" : typeof value] | (payload << 4);
  }

  globalThis.host = {
    source: (root, path) => files[path],
    keep: (number, pointer, length) => (kept[number] = decode(pointer, length)),
    recallSubject: () => -1,
    rememberSubject() {},
    store: (value, into) => (rows[into] = value),
    field: (of, name, into) => put(into, rows[of][kept[name]]),
    // The keys of the options are all that these tests make the wasm ask for.
    ask: (of, query, into) => put(into, Object.keys(rows[of])),
    encode: (string, start, end, pointer, room) =>
      new TextEncoder().encodeInto(stored(string).slice(start, end), bytesAt(pointer, room)).written,
    codeUnit: (string, index) => stored(string).charCodeAt(index),
    storeText: (pointer, length, into) => put(into, decode(pointer, length)),
    join(pointer, count, into) {
      const pieces = Array.from({ length: count }, (_, index) => {
        const [string, start, end] = new Int32Array(memory.buffer, pointer + 4 * WORDS_PER_PIECE * index, 3);
        return stored(string).slice(start, end);
      });
      rows[into] = pieces.join("");
    },
  };
  return { rows, put, paths: `${Object.keys(files).join("\0")}\0\0` };
}
