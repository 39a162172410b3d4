// Finds or installs the browsers and the runtimes that the tests use.

import { join } from "node:path";
import { aptInstall, conda } from "./install.js";
import { output, which } from "./run.js";

/** The path of Chromium, with `chromedriver` on the PATH. */
export function useChromium() {
  const find = () => process.env.CHROMIUM ?? which("chromium", "chromium-browser", "google-chrome");
  if (!find() || !which("chromedriver")) aptInstall(["chromium", "chromium-driver"]);
  return find();
}

/** What a WebDriver session asks for, to get a Chromium with no window. */
export function chromiumCapabilities() {
  const args = [
    "--headless",
    "--no-first-run",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return { "goog:chromeOptions": { binary: useChromium(), args } };
}

/** The path of Deno. */
export function useDeno() {
  return which("deno") ?? join(conda("deno", ["deno"]), "deno");
}

/** The path of Node in this major version. */
export function useNode(/** @type {number} */ major) {
  if (process.versions.node.startsWith(`${major}.`)) return process.execPath;
  return join(conda(`node-${major}`, [`nodejs=${major}`]), "node");
}

/** The paths of Firefox and of its driver. */
export function useFirefox() {
  const found = { firefox: which("firefox", "firefox-esr"), geckodriver: which("geckodriver") };
  if (found.firefox && found.geckodriver) return found;
  const folder = conda("firefox", ["firefox", "geckodriver"]);
  const firefox = join(folder, "FirefoxApp/firefox");
  // conda-forge's build expects the system to have these libraries.
  if (!output(firefox, ["--version"])) aptInstall(["libgtk-3-0", "libasound2", "libx11-xcb1"]);
  return { firefox, geckodriver: join(folder, "geckodriver") };
}

/** Puts WebKitGTK's `WebKitWebDriver` on the PATH, and `Xvfb`, since that browser needs a display. */
export function useWebKit() {
  if (!which("WebKitWebDriver") || !which("Xvfb")) aptInstall(["webkit2gtk-driver", "xvfb"]);
}
