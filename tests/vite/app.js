// A Vite app with the packed plugin, for the tests and the benchmark.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { createLogger, createServer } from "vite";
import { useChromium } from "../../scripts/runtimes.js";
import { write } from "../support/folders.js";
import { installTarball } from "../support/tarball.js";

const PAGE = {
  "index.html":
    '<pre id="text"></pre><pre id="names"></pre><script type="module" src="/src/main.js"></script>',
  "src/main.js": `
    import { prompts } from "./prompts.gen";
    import.meta.hot?.accept();
    document.querySelector("#names").textContent = prompts.list().join();
    document.querySelector("#text").textContent = prompts.render("greeting", { name: "you" });`,
  "src/server.js": `
    import { prompts } from "./prompts.gen";
    export const text = prompts.render("greeting", { name: "server" });`,
  "prompts/greeting.txt.jinja": "Hello {{ name }}",
};

export function launchChromium() {
  return chromium.launch({ executablePath: useChromium() });
}

/** Installs the package and writes the files. `logged` gathers Vite's warnings and errors. */
export async function createApp(files = {}, options = { out: "src/prompts.gen.ts" }) {
  const root = installTarball();
  write(root, { ...PAGE, ...files });
  const { promptree } = await import(pathToFileURL(join(root, "node_modules/promptree/pkg/vite.js")));
  const logged = [];
  const log = (message) => logged.push(message);
  const customLogger = { ...createLogger("silent"), warn: log, error: log };
  const setup = "vite.config.js" in files ? {} : { configFile: false, plugins: [promptree(options)] };
  const config = { root, logLevel: "warn", customLogger, ...setup };
  return { root, config, logged, write: (changes) => write(root, changes) };
}

export async function serve({ config }) {
  const server = await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  return server.listen();
}
