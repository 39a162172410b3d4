// Node, the preview's server and the page's Open folder read a project alike.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readTrees } from "promptree/node";
import { NOT_UTF8 } from "../support/folders.js";
import { eventually, openPreview } from "./browser.js";
import { host } from "./host.js";
import { makeProject } from "./projects.js";

/** Runs in the page. It keeps the last snapshot that the page gives its Worker. */
function keepSnapshot() {
  window.showDirectoryPicker = undefined;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.method === "open") window.snapshotJson = JSON.stringify(message.parameters[0]);
    postMessage.call(this, message);
  };
}

async function serverSnapshot(t, project) {
  const response = await fetch(new URL("project.json", await project.serve(t)));
  return response.json();
}

async function pickedSnapshot(t, project) {
  const other = makeProject({ "prompts/other.jinja": "other" });
  other.run("--export", "site");
  const { page } = await openPreview(t, await host(t, other), { before: keepSnapshot });
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByLabel("Open folder").click(),
  ]);
  await chooser.setFiles(project.folder);
  const snapshot = async () => JSON.parse(await page.evaluate(() => window.snapshotJson));
  await eventually(async () => (await snapshot()).id, /^\[/);
  return snapshot();
}

const contentsOf = ({ roots, examples, warnings }) => ({
  trees: roots.map(({ files }) => files),
  examples,
  warnings,
});

test("all three readers find the same files", async (t) => {
  const main = '{% include "tones/" ~ tone %}{% include "terms.txt" %}{% include n ignore missing %}';
  const project = makeProject({
    "promptree.config.mjs": 'export default { roots: ["a", "b"] };',
    "a/main.jinja": main,
    "a/cafe\u0301.jinja": "\uFEFFone\r\ntwo\r\n",
    "a/cafe\u0301.examples.json": '\uFEFF{ "first": {} }',
    "a/tones/warm.md": "warm",
    "a/tones/logo.png": Buffer.from([0x89, 0x50, 0]),
    "a/tones/warm.examples.json": "{}",
    "a/unused.csv": NOT_UTF8,
    "a/.draft.jinja": "hidden",
    "a/node_modules/x/y.jinja": "hidden",
    "b/café.examples.json": '{ "hidden": {} }',
    "b/terms.txt": "terms",
  });
  const expected = {
    trees: [
      {
        ".unread": "tones/logo.png\nunused.csv",
        "café.jinja": "one\ntwo\n",
        "main.jinja": main,
        "tones/warm.md": "warm",
      },
      { "terms.txt": "terms" },
    ],
    examples: [
      { name: "café", root: 0, path: "café.examples.json", text: '{ "first": {} }' },
      { name: "tones/warm", root: 0, path: "tones/warm.examples.json", text: "{}" },
    ],
    warnings: [],
  };
  assert.deepEqual(readTrees([project.at("a"), project.at("b")]), expected.trees);
  assert.deepEqual(contentsOf(await serverSnapshot(t, project)), expected);
  assert.deepEqual(contentsOf(await pickedSnapshot(t, project)), expected);
});

test("a file that cannot be read costs the page a warning, from the server or a picked folder", async (t) => {
  const project = makeProject({ "app/prompts/a.jinja": "A", "app/prompts/b.jinja": NOT_UTF8 });
  const expected = {
    trees: [{ "a.jinja": "A" }],
    examples: [],
    warnings: ["'app/prompts/b.jinja' is not UTF-8; save it with that encoding"],
  };
  assert.deepEqual(contentsOf(await serverSnapshot(t, project)), expected);
  assert.deepEqual(contentsOf(await pickedSnapshot(t, project)), expected);
});

test("a large integer keeps its digits through the form, the output and a save", async (t) => {
  const other = '"other": {"id":1.0}';
  const project = makeProject({
    "prompts/a.jinja": "{{ id + 1 }} {{ ref }}",
    "prompts/a.examples.json": `{\r\n  "one": { "id": 9007199254740993, "ref": -12345678901234567891 },\r\n  ${other}\r\n}`,
  });
  const { page, inputs, lastText } = await openPreview(t, await project.serve(t));
  await eventually(lastText, "9007199254740994 -12345678901234567891");
  await inputs.getByLabel("id", { exact: true }).fill("9007199254740997");
  await eventually(lastText, "9007199254740998 -12345678901234567891");
  await page.keyboard.press("ControlOrMeta+s");
  await eventually(
    () => project.read("prompts/a.examples.json"),
    `{\r\n  "one": {\r\n    "id": 9007199254740997,\r\n    "ref": -12345678901234567891\r\n  },\r\n  ${other}\r\n}`,
  );
});

test("a header's large integers show in the form and the output", async (t) => {
  const id = "9007199254740993";
  const header = `seed: ${id}\ninputs: { id: { type: integer, default: ${id} } }`;
  const project = makeProject({ "prompts/a.jinja": `---\n${header}\n---\n{% role "user" %}{{ id + 1 }}` });
  const { inputs, output, lastText } = await openPreview(t, await project.serve(t));
  await eventually(lastText, "9007199254740994");
  assert.equal(await inputs.getByLabel("id", { exact: true }).inputValue(), id);
  await output.getByLabel("Front matter").getByText(id).waitFor();
});
