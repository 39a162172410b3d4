import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { freePort, serveFolder } from "../../support/servers.js";
import { installTarball } from "../../support/tarball.js";

const project = installTarball(new URL(".", import.meta.url));
const { resolve } = createRequire(join(project, "package.json"));
const bytes = readFileSync(resolve("promptree/engine.wasm"));
const WASM_PATH = "node_modules/promptree/pkg/engine.wasm";

let copies = 0;
/** The entry as it is before `init`. It keeps the wasm in one of its chunks, so those are copied too. */
function freshSlim() {
  const [entry, copy] = [resolve("promptree/slim"), join(project, `copy-${copies++}`)];
  cpSync(join(dirname(entry), "chunks"), join(copy, "chunks"), { recursive: true });
  cpSync(entry, join(copy, "slim.mjs"));
  return import(pathToFileURL(join(copy, "slim.mjs")));
}

const greet = (slim) =>
  slim.createPrompts({ "greet.jinja": "Hi {{ name }}" }).render("greet", { name: "Zoë" });

const SOURCES = {
  "a string": (address) => address + WASM_PATH,
  "a URL": (address) => new URL(WASM_PATH, address),
  "a Uint8Array": () => bytes,
  "an ArrayBuffer": () => new Uint8Array(bytes).buffer,
  "a compiled module": () => new WebAssembly.Module(bytes),
};

for (const [kind, source] of Object.entries(SOURCES)) {
  test(`init takes ${kind}`, async (t) => {
    const slim = await freshSlim();
    await slim.init(source(await serveFolder(t, project)));
    assert.equal(greet(slim), "Hi Zoë");
  });
}

test("createPrompts asks for init, and works after it", async () => {
  const slim = await freshSlim();
  const message = "With `promptree/slim`, await `init()` before `createPrompts`";
  assert.throws(() => greet(slim), { name: "PromptError", message });
  await slim.init(bytes);
  assert.equal(greet(slim), "Hi Zoë");
});

test("init says what is wrong with its source, and can be tried again", async (t) => {
  const slim = await freshSlim();
  const address = await serveFolder(t, project);
  const closed = `http://127.0.0.1:${await freePort()}/`;
  const notWasm =
    "is not WebAssembly: `init` needs `promptree/engine.wasm`, by its URL, as bytes or as a compiled module";
  for (const [source, message] of [
    [closed, `Could not fetch ${closed}`],
    [`${address}missing.wasm`, `Could not fetch ${address}missing.wasm: status 404`],
    [`${address}index.html`, `${address}index.html ${notWasm}`],
    [new Uint8Array(8), `The argument ${notWasm}`],
    [undefined, `The argument ${notWasm}`],
  ]) {
    await assert.rejects(slim.init(source), { name: "PromptError", message });
  }
  await slim.init(bytes);
  assert.equal(greet(slim), "Hi Zoë");
});

test("a bundle of promptree/slim leaves the wasm out", async () => {
  const { outputFiles } = await build({
    stdin: { contents: 'export * from "promptree/slim";', resolveDir: project },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  assert.ok(outputFiles[0].contents.length < 36_000, `${outputFiles[0].contents.length} bytes`);
});
