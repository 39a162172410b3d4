// Chromium, and the page as a user sees it.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { useChromium } from "../../scripts/runtimes.js";
import { PATIENCE_MS, eventually } from "./eventually.js";

export { eventually };

const browser = await chromium.launch({ executablePath: useChromium() });
after(() => browser.close());

/** The parts of the page, and what a user does with them. */
function previewIn(page) {
  const [editor, inputs, output] = ["Editor", "Inputs", "Output"].map((name) =>
    page.getByRole("region", { name, exact: true }),
  );
  const code = editor.locator(".cm-content");
  return {
    page,
    editor,
    inputs,
    output,
    code,
    file: (path) => page.getByRole("treeitem", { name: `${path},` }).first(),
    view: (name) => output.getByRole("tab", { name, exact: true }).click(),
    notice: () => page.locator(".notice").textContent(),
    failure: () => output.getByRole("alert").textContent(),
    path: () => editor.getByRole("heading").textContent(),
    source: async () => (await code.locator(".cm-line").allTextContents()).join("\n"),
    texts: () => output.locator(".text").allTextContents(),
    lastText: () => output.locator(".text").last().textContent(),
    async replace(text, field = code) {
      await field.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },
    async copy(name) {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await output.getByRole("button", { name: "Copy" }).click();
      await output.getByRole("button", { name, exact: true }).click();
      const read = () => page.evaluate(() => navigator.clipboard.readText());
      await eventually(read, /./);
      return read();
    },
  };
}

/**
 * Opens a URL with empty storage. The test fails if the page throws, or asks for anything outside that URL's
 * folder; such a request is never sent.
 */
export async function openPreview(t, url, { before, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1400, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  const home = new URL(".", url).href;
  await context.route(
    ({ href }) => href.startsWith("http") && !href.startsWith(home),
    (route) => {
      faults.push(`request for ${route.request().url()}`);
      return route.abort();
    },
  );
  context.on("weberror", (thrown) => faults.push(thrown.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  const page = await context.newPage();
  await page.goto(url);
  return {
    ...previewIn(page),
    another: async () => {
      const tab = await context.newPage();
      await tab.goto(page.url());
      return previewIn(tab);
    },
  };
}
