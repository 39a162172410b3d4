// The `browser` entry, and the encoding in which it holds the wasm.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { transformSync } from "esbuild";
import fc from "fast-check";

import { encodePrintable } from "../../scripts/printable.js";
import { projectRoot } from "../../scripts/run.js";

const decoder = readFileSync(new URL("../../pkg-template/engine/printable.ts", import.meta.url), "utf8");
const { code } = transformSync(decoder, { loader: "ts" });
const { decodePrintable } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

test("any bytes survive the encoding, whose text needs no escape in a string or a script element", () => {
  const everyByte = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const survives = (bytes) => {
    const printable = encodePrintable(bytes);
    assert.deepEqual(decodePrintable(printable), bytes);
    assert.doesNotMatch(printable.text, /[^ -~]|["'`$\\<]/);
  };
  fc.assert(fc.property(fc.uint8Array({ size: "large" }), survives), { examples: [[everyByte]] });
});

/** What a module prints in Node, under these export conditions. */
function printedBy(source, ...conditions) {
  const options = [...conditions.map((name) => `--conditions=${name}`), "--input-type=module"];
  return execFileSync(process.execPath, options, {
    cwd: projectRoot,
    input: source,
    encoding: "utf8",
  }).trim();
}

test("`browser` chooses the entry, unless the runtime is an edge one", () => {
  const source = 'console.log(import.meta.resolve("promptree").split("/").at(-1))';
  assert.deepEqual(
    [[], ["browser"], ["browser", "workerd"], ["browser", "edge-light"]].map((set) =>
      printedBy(source, ...set),
    ),
    ["index.js", "browser.js", "workerd.js", "edge-light.js"],
  );
});

test("the browser entry renders, and shares its error classes with promptree/tools", () => {
  const source = `
    import { PromptNotFoundError, createPrompts } from "promptree";
    import { inspect } from "promptree/tools";
    const prompts = createPrompts({ "t.j2": "Hi {{ name }}" });
    try {
      inspect(prompts, "unknown");
    } catch (error) {
      console.log(prompts.render("t", { name: "Zoë" }), error instanceof PromptNotFoundError);
    }`;
  assert.equal(printedBy(source, "browser"), "Hi Zoë true");
});
