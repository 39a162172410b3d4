// Saving, the clipboard and Open folder in Firefox. Playwright drives only its own build, so this uses WebDriver.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openSession } from "../support/browsers.js";
import { temporaryFolder } from "../support/folders.js";
import { eventually } from "./eventually.js";
import { host } from "./host.js";
import { makeProject } from "./projects.js";

/** WebDriver's codes for keys. */
const MODIFIER = process.platform === "darwin" ? "\uE03D" : "\uE009";
const ENTER = "\uE006";

const down = (value) => ({ type: "keyDown", value });
const up = (value) => ({ type: "keyUp", value });
const keys = (text) => [...text].flatMap((key) => [down(key), up(key)]);
const shortcut = (letter) => [down(MODIFIER), ...keys(letter), up(MODIFIER)];

const CODE = "//*[@id='editor']//*[@contenteditable]";
const WHO = "//*[@aria-label='who']";

/** Runs in the page, and does what the system's picker would. Firefox's WebDriver can pick only single files. */
function pickFolder(text) {
  const file = new File([text], "b.jinja", { lastModified: 0 });
  const picked = new DataTransfer();
  picked.items.add(Object.defineProperty(file, "webkitRelativePath", { value: "prompts/b.jinja" }));
  const input = Object.assign(document.querySelector("[type=file]"), { files: picked.files });
  input.dispatchEvent(new Event("change"));
}

test("the page, in Firefox", async (t) => {
  const downloads = temporaryFolder();
  const send = await openSession(t, "Firefox", {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  });
  await send("window/rect", { width: 1400, height: 900 });
  const find = async (value) => Object.values(await send("element", { using: "xpath", value }))[0];
  const clickAt = async (xpath) => send(`element/${await find(xpath)}/click`, {});
  const click = (name) => clickAt(`//button[normalize-space()='${name}']`);
  const press = (actions) => send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  async function replace(xpath, actions) {
    await clickAt(xpath);
    await press([...shortcut("a"), ...actions]);
  }
  const run = (script) => send("execute/sync", { script: `return ${script}`, args: [] });
  const lastText = () => run("[...document.querySelectorAll('#output .text')].at(-1)?.textContent");

  const project = makeProject({
    "prompts/a.jinja": "\uFEFFHello {{ who }}\r\n",
    "prompts/a.examples.json": '{ "one": { "who": "Di" } }',
  });
  const examples = () => JSON.parse(project.read("prompts/a.examples.json"));

  await t.test("saves a template and examples", async () => {
    await send("url", { url: await project.serve(t) });
    await eventually(lastText, "Hello Di");
    await replace(CODE, [...keys(`Bye {{ who }}${ENTER}`), ...shortcut("s")]);
    await eventually(() => project.read("prompts/a.jinja"), "\uFEFFBye {{ who }}\r\n");

    await replace(WHO, [...keys("Ada"), ...shortcut("s")]);
    await eventually(examples, { one: { who: "Ada" } });
    await click("Save as…");
    await press([...keys("two"), ...shortcut("s")]);
    await eventually(examples, { one: { who: "Ada" }, two: { who: "Ada" } });
  });

  await t.test("copies the prompt", async () => {
    project.write("prompts/a.jinja", "Copied\n{{ who }}");
    await eventually(lastText, "Copied\nAda");
    await click("Copy");
    await click("Prompt");
    await eventually(() => run("document.querySelector('.notice').textContent"), /^Copied/);
    await replace(WHO, shortcut("v"));
    await eventually(lastText, "Copied\nCopied\nAda");
  });

  await t.test("opens folders of one name apart, and downloads an edit", async (t) => {
    project.run("--export", "site");
    await send("url", { url: await host(t, project) });
    async function pick(text, expected = text) {
      await find("//input[@type='file']");
      await run(`(${pickFolder})(${JSON.stringify(`\uFEFF${text}\r\n`)})`);
      await eventually(lastText, expected);
    }
    await pick("first");
    await replace(CODE, [...keys(`edited${ENTER}`), ...shortcut("s")]);
    await eventually(() => readFileSync(join(downloads, "b.jinja"), "utf8"), "\uFEFFedited\r\n");
    await pick("the second");
    await pick("first", "edited");
  });
});
