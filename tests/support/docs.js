// The examples in the docs, as code that a test can run.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The text of a page in docs/. */
export function docsPage(/** @type {string} */ page) {
  return readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
}

/** The blocks of code in one language on a page. */
export function codeBlocks(/** @type {string} */ page, /** @type {string} */ language) {
  const blocks = [...docsPage(page).matchAll(/^```(\w+)\n(.*?)^```/gms)];
  return blocks.filter(([, tag]) => tag === language).map(([, , code]) => code);
}

/** The first block of code under a heading of docs/runtimes.md. */
export function runtimesExample(/** @type {string} */ heading) {
  const page = docsPage("runtimes.md");
  const section = page.split(/^#+ /m).find((text) => text.startsWith(`${heading}\n`));
  const code = section?.match(/^```\w*\n(.*?)^```/ms)?.[1];
  assert.ok(code, `docs/runtimes.md has no example under "${heading}"`);
  return code;
}

/** A module for a project with `PAGE` in it, which shows what the example of `promptree/slim` renders. */
export function slimPage() {
  return `import { show } from "./show.js";
${runtimesExample("The wasm as a file")}
show(() => prompts.render("greet", { name: "Zoë" }));
`;
}

/** The blocks of code on a page that follow a line such as `` `a/b.js`: ``, by that path. */
export function filesOn(/** @type {string} */ page) {
  const text = docsPage(page);
  return [...text.matchAll(/^`([^`]*)`:\n\n```\w+\n(.*?)^```/gms)].map(([, path, code]) => ({ path, code }));
}
