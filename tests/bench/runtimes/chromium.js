// Chromium, where a worker is a page in a context of its own, and so has its own process and caches.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";

const minijinjaWasm = new URL("../node_modules/minijinja-js/dist/web/minijinja_js_bg.wasm", import.meta.url);

/** A page gets a precise clock only when it is isolated. */
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

async function serve(files) {
  const server = createServer(({ url }, response) => {
    const file = files.get(url);
    if (file) response.writeHead(200, { "content-type": file.type, ...ISOLATED }).end(file.body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

async function bundle(file) {
  const entryPoints = [fileURLToPath(file)];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    format: "esm",
    write: false,
    logLevel: "error",
  });
  return { type: "text/javascript", body: outputFiles[0].contents };
}

/** @returns {Promise<import("./index.js").Runtime>} */
export async function chromiumRuntime(executablePath) {
  const files = new Map([
    ["/", { type: "text/html", body: "<!doctype html><title>Benchmark</title>" }],
    ["/minijinja_js_bg.wasm", { type: "application/wasm", body: readFileSync(minijinjaWasm) }],
  ]);
  const browser = await chromium.launch({ executablePath });
  const server = await serve(files);
  const origin = `http://127.0.0.1:${server.address().port}`;

  async function locate(file) {
    const path = `/${encodeURIComponent(file.pathname)}`;
    if (!files.has(path)) files.set(path, await bundle(file));
    return origin + path;
  }

  // Values cross as JSON, as they do to a process, so that the engines are given the same kind of object.
  async function answer(request) {
    const { job, method, parameter } = JSON.parse(request);
    return JSON.stringify((await (await import(job))[method](parameter)) ?? null);
  }

  return {
    version: browser.version(),
    locate,
    async start(file) {
      const job = await locate(file);
      const page = await browser.newPage();
      await page.goto(origin);
      return {
        call: async (method, parameter) =>
          JSON.parse(await page.evaluate(answer, JSON.stringify({ job, method, parameter }))),
        close: () => page.close(),
      };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
