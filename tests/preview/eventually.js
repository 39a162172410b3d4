import assert from "node:assert/strict";
import { eventually as holds } from "../support/eventually.js";

export { PATIENCE_MS } from "../support/eventually.js";

/** Waits until `read` gives `expected`, or text that matches it. */
export function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  return holds(async () => check(await read(), expected));
}
