// Measures the time from a key press in the preview to the frame that shows it in the output.

import { cpus } from "node:os";
import { chromium } from "playwright-core";
import { StepError, script } from "../../scripts/run.js";
import { useChromium } from "../../scripts/runtimes.js";
import { makeProject } from "../preview/projects.js";

const TEMPLATES = 1000;
const GOAL_MS = 50;
const TEXT = "the quick brown fox jumps over the lazy dog and keeps on running";
/** Some keys come just after the pauses that start the outline and the check of the whole tree. */
const pauseAfter = (index) => ({ 9: 400, 19: 1400 })[index % 20] ?? 80;

const CASES = {
  "a prompt": "0:area_0/task_0.prompt.jinja",
  "a partial that every prompt uses": "0:shared/_rules.prompt.jinja",
  "a partial in the second root": "1:shared/_tone.prompt.jinja",
};

const CONFIGS = {
  "the browser": 'export default { roots: ["prompts", "library"] };',
  Node: 'export default { roots: ["prompts", "library"], filters: { same: (value) => value } };',
};

function files(config) {
  const tree = {
    "prompts/shared/_rules.prompt.jinja": "Answer from the documents only.\n".repeat(10),
    "library/shared/_tone.prompt.jinja": "Be brief and kind.\n",
    "promptree.config.js": config,
  };
  const documents = Array.from({ length: 10 }, (_, index) => ({
    title: `Page ${index}`,
    body: TEXT.repeat(5),
  }));
  for (let index = 0; index < TEMPLATES - 2; index++) {
    const name = `prompts/area_${index % 25}/task_${index}`;
    tree[`${name}.examples.json`] = JSON.stringify({ first: { question: TEXT, documents } });
    tree[`${name}.prompt.jinja`] = `---
model: model-${index}
---
{% include "shared/rules" %}
{% include "shared/tone" %}
{% for document in documents %}
{{ document.body | truncate(500) | content_tag("document", title=document.title) }}
{% endfor %}
Task ${index}: {{ question }}
`;
  }
  return tree;
}

/** Runs in the page. The time ends in the task after the frame that draws the new output. */
function timeNextKey(expected) {
  const output = document.querySelector("#output .view");
  window.elapsed = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      if (!output.textContent.includes(expected)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
    });
    observer.observe(output, { subtree: true, childList: true, characterData: true });
  });
}

async function timeTyping(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  await page.getByText("No problems").waitFor();
  await page.locator("#editor .cm-content").press("ControlOrMeta+End");
  const keys = [...TEXT.replaceAll(" ", "-").toUpperCase()];
  await page.keyboard.insertText("@");
  const times = [];
  for (const [index, key] of keys.entries()) {
    await page.evaluate(timeNextKey, `@${keys.slice(0, index + 1).join("")}`);
    await page.keyboard.press(key);
    times.push(await page.evaluate(() => window.elapsed));
    await page.waitForTimeout(pauseAfter(index));
  }
  await page.close();
  return times.sort((a, b) => a - b);
}

await script(async () => {
  const cleanups = [];
  const browser = await chromium.launch({ executablePath: useChromium() });
  try {
    console.log(`# Key press to output, with ${TEMPLATES} templates, in Chromium ${browser.version()}\n`);
    console.log(`On ${cpus().length} cores of ${cpus()[0]?.model}; ${TEXT.length} keys for each row.\n`);
    console.log(
      "| Rendered in | Typing in | Median, ms | 95th percentile | Slowest |\n| --- | --- | --- | --- | --- |",
    );
    let worst = 0;
    for (const [place, config] of Object.entries(CONFIGS)) {
      const url = await makeProject(files(config)).serve({ after: (cleanup) => cleanups.push(cleanup) });
      for (const [title, file] of Object.entries(CASES)) {
        const times = await timeTyping(browser, `${url}#prompt=area_0/task_0&file=${file}`);
        const figures = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
        console.log(`| ${place} | ${title} | ${figures.map((time) => time.toFixed(0)).join(" | ")} |`);
        worst = Math.max(worst, figures[1]);
      }
    }
    if (worst >= GOAL_MS) throw new StepError(`The goal is a 95th percentile under ${GOAL_MS} ms`);
  } finally {
    await browser.close();
    for (const cleanup of cleanups) await cleanup();
  }
});
