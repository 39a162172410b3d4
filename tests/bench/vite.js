// How long a saved template takes to show in a running Vite page. Run it with `node tests/bench/vite.js`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { eventually } from "../support/eventually.js";
import { createApp, launchChromium, serve } from "../vite/app.js";
import { createLibrary } from "./cases/library.js";
import { sourcesFor } from "./engines/index.js";
import { figure, print, printTable } from "./markdown.js";

const TEMPLATES = 1000;
const SAVES = 20;
const GOAL_MS = 200;

const sources = Object.entries(sourcesFor("promptree", createLibrary(TEMPLATES).templates));
const app = await createApp(Object.fromEntries(sources.map(([path, text]) => [`prompts/${path}`, text])));
const server = await serve(app);
const browser = await launchChromium();
const page = await browser.newPage();
let saves = 0;

/** Saves a new text, and returns it with the milliseconds until the page held it. */
async function save() {
  const text = `Save ${++saves}.`;
  await page.evaluate((text) => {
    const element = document.querySelector("#text");
    window.shownAt = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (element.textContent !== text) return;
        observer.disconnect();
        resolve(Date.now());
      });
      observer.observe(element, { childList: true });
    });
  }, text);
  const savedAt = Date.now();
  app.write({ "prompts/greeting.txt.jinja": text });
  return { text, savedAt, shownMs: (await page.evaluate(() => window.shownAt)) - savedAt };
}

function row(label, times, goal) {
  const sorted = times.toSorted((a, b) => a - b);
  const median = sorted[sorted.length >> 1];
  const result = goal === undefined ? "" : `under ${goal}: ${median < goal ? "met" : "**missed**"}`;
  return [label, figure(median), figure(sorted.at(-1)), result];
}

try {
  const connected = page.waitForEvent("console", (message) => message.text() === "[vite] connected.");
  await page.goto(server.resolvedUrls.local[0]);
  await connected;

  const [idle, written, busy] = [[], [], []];
  for (let round = 0; round < SAVES; round++) {
    const { text, savedAt, shownMs } = await save();
    idle.push(shownMs);
    await eventually(
      () => assert.ok(readFileSync(join(app.root, "src/prompts.gen.ts"), "utf8").includes(text)),
      50,
    );
    written.push(Date.now() - savedAt);
  }
  for (let round = 0; round < SAVES; round++) {
    busy.push((await save()).shownMs);
    await setTimeout(150);
  }

  const kilobytes = sources.reduce((sum, [, text]) => sum + text.length, 0) / 1000;
  print(
    "# Hot reload under Vite",
    `${TEMPLATES} templates (${Math.round(kilobytes)} KB), ${SAVES} saves, on ${cpus().length} cores of ${cpus()[0]?.model}.`,
  );
  printTable(
    ["From a save until", "Median, ms", "Slowest, ms", "Goal"],
    [
      row("the page shows it", idle, GOAL_MS),
      row("the page shows it, while the last save is being checked", busy, GOAL_MS),
      row("the tree is checked and the types are written", written),
    ],
  );
} finally {
  await browser.close();
  await server.close();
}
