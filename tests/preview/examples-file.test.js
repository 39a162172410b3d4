import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("../../www/examples-file.ts", import.meta.url))],
  bundle: true,
  format: "esm",
  write: false,
});
const { withExample } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

test("a new example follows the others, which keep their bytes", () => {
  assert.equal(
    withExample('{\n\t"a":{"n":1.0,  "s":"\\u00e9"}\n}', "b, $&", { n: 2n ** 64n }),
    '{\n\t"a":{"n":1.0,  "s":"\\u00e9"},\n\t"b, $&": {\n\t\t"n": 18446744073709551616\n\t}\n}',
  );
  assert.equal(withExample("{}", "__proto__", {}), '{\n  "__proto__": {}\n}\n');
});

test("of a label that is written twice, the one that counts is replaced", () => {
  assert.equal(withExample('{"a":{"n":1},"a":{"n":2}}', "a", {}), '{"a":{"n":1},"a":{}}');
});
