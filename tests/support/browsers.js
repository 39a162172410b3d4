// Real browsers, each through its own WebDriver server.

import { chromiumCapabilities, useFirefox, useWebKit } from "../../scripts/runtimes.js";
import { eventually } from "./eventually.js";
import { temporaryFolder } from "./folders.js";
import { start } from "./programs.js";
import { freePort } from "./servers.js";

/** A folder for a project: `page.js` runs the suite, and `show.js` hands a result to the test. */
export const PAGE = new URL("page", import.meta.url);

const PATIENCE = 180_000;

/** Each returns the driver to run, and the capabilities to ask it for. */
const BROWSERS = {
  Chromium() {
    return { driver: "chromedriver", capabilities: chromiumCapabilities() };
  },

  Firefox(t, prefs = {}) {
    const { firefox, geckodriver } = useFirefox();
    const capabilities = { "moz:firefoxOptions": { binary: firefox, args: ["-headless"], prefs } };
    return { driver: geckodriver, parameters: ["--websocket-port=0"], capabilities };
  },

  async WebKit(t) {
    useWebKit();
    const display = await start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { ready: /^(\d+)\n/m });
    t.after(display.stop);
    return { driver: "WebKitWebDriver", env: { DISPLAY: `:${display.match[1]}` }, capabilities: {} };
  },
};

/** Each browser's name, with the options for a test of it. */
export const EVERY_BROWSER = [
  ["Chromium", {}],
  ["Firefox", {}],
  ["WebKit", { skip: process.platform !== "linux" && "WebKitGTK runs only on Linux" }],
];

async function command(url, body) {
  const signal = AbortSignal.timeout(PATIENCE + 10_000);
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(url, { signal, ...(body && post) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${url}: ${value.error}: ${value.message}`);
  return value;
}

/**
 * Opens a browser until the test ends. The function that it returns sends a WebDriver command to that session.
 * @param {import("node:test").TestContext} t
 * @param {keyof typeof BROWSERS} name
 * @param {object} [settings] What that browser's entry in `BROWSERS` takes.
 * @returns {Promise<(path: string, body?: object) => Promise<any>>}
 */
export async function openSession(t, name, settings) {
  const { driver, parameters = [], env, capabilities } = await BROWSERS[name](t, settings);
  const port = await freePort();
  const home = temporaryFolder();
  const { stop } = await start(driver, [`--port=${port}`, ...parameters], {
    env: { HOME: home, TMPDIR: home, ...env },
  });
  t.after(stop);
  const address = `http://127.0.0.1:${port}`;
  // Not every driver says when it is listening.
  await eventually(() => command(`${address}/status`), 100);

  const timeouts = { implicit: PATIENCE, pageLoad: PATIENCE };
  const { sessionId } = await command(`${address}/session`, {
    capabilities: { alwaysMatch: { ...capabilities, timeouts } },
  });
  return (path, body) => command(`${address}/session/${sessionId}/${path}`, body);
}

/**
 * Opens a browser until the test ends. The function that it returns visits a page, waits for it to show an
 * `<output>`, and returns the text of that.
 * @param {import("node:test").TestContext} t
 * @param {keyof typeof BROWSERS} [name]
 * @returns {Promise<(url: string) => Promise<string>>}
 */
export async function openBrowser(t, name = "Chromium") {
  const send = await openSession(t, name);
  return async (url) => {
    await send("url", { url });
    const found = await send("element", { using: "css selector", value: "output" });
    return send(`element/${Object.values(found)[0]}/property/textContent`);
  };
}
