// That what the page says about the output is so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { makeProject } from "./projects.js";

const lines = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`).join("\n");

const FILES = {
  "promptree.config.mjs": 'export default { roots: ["prompts", "library"] };',
  "prompts/long.j2": lines(120, "line"),
  "prompts/built.j2": [
    "{% macro m() %}\n  one\n  in macro\n{% endmacro %}",
    "{% set s %}\ntwo\nin set\n{% endset %}",
    '{{ m() }}{{ s }}{{ render("part") }}\n{% include "note.md" %}',
  ].join("\n"),
  "prompts/_part.j2": "---\ndescription: é\n---\nthree 😀\nin partial\n",
  "prompts/note.md": "four\r\nin file\r\n",
  "prompts/chat.j2": '{% history turns %}\n{% role "user" %}\nLook\n{% media "https://example.com/a.png" %}',
  "prompts/chat.examples.json": '{ "a": { "turns": [{ "role": "user", "content": "Earlier" }] } }',
  "prompts/edit.j2":
    "---\ninputs:\n  tone: { default: kind }\n---\nBe {{ tone }}.\nFor {{ user.name }}.\n[cache]\nEnd",
  "prompts/huge.j2": lines(1100, "old"),
  "prompts/near/a.j2": '{% include "sign" %}',
  "prompts/_sign.j2": "far",
  "library/near/_sign.j2": "near",
  "prompts/typo.j2": `${lines(80, "line")}\n{{ user.nmae }}`,
  "prompts/typo.examples.json": '{ "a": { "user": { "name": "A" } }, "b": { "user": { "name": "B" } } }',
  "prompts/policy.md": "No refunds.",
  "prompts/pick.j2": '{% include "tones/" ~ tone %}',
  "prompts/tones/_dry.j2": "Dry",
};

test("the truth about the output", async (t) => {
  const project = makeProject(FILES);
  const url = await project.serve(t);
  async function open(t, name, view = "messages") {
    const preview = await openPreview(t, `${url}#prompt=${name}&view=${view}`);
    await eventually(preview.path, `prompts/${name}.j2`);
    return { ...preview, line: () => preview.code.locator(".cm-activeLine").textContent() };
  }

  /** Clicks just before some text of the output. */
  async function clickBefore({ page, output }, text) {
    const point = await output.locator(".piece", { hasText: text }).evaluate((piece, text) => {
      const range = new Range();
      const at = piece.textContent.indexOf(text);
      range.setStart(piece.firstChild, at);
      range.setEnd(piece.firstChild, at + 1);
      piece.closest(".scroller").scrollBy(0, range.getBoundingClientRect().top - 300);
      const { left, top, height } = range.getBoundingClientRect();
      return [left + 1, top + height / 2];
    }, text);
    await page.mouse.click(...point);
  }

  await t.test("a click puts the cursor at the clicked character, and selects nothing", async (t) => {
    const long = await open(t, "long");
    await clickBefore(long, "97");
    await long.page.keyboard.type("X");
    await eventually(long.lastText, lines(120, "line").replace("97", "X97"));

    const built = await open(t, "built");
    for (const word of ["macro", "set", "partial", "file"]) {
      await clickBefore(built, word);
      await built.page.keyboard.type("X");
      await eventually(built.lastText, new RegExp(`in X${word}`));
    }
  });

  await t.test("a click needs no help from the selection, which the editor may still hold", async (t) => {
    const long = await open(t, "long");
    await long.page.evaluate(() => {
      const keepInEditor = () => getSelection().collapse(document.querySelector(".cm-line"), 0);
      addEventListener("click", keepInEditor, { capture: true });
    });
    await clickBefore(long, "97");
    await long.page.keyboard.type("X");
    await eventually(long.lastText, lines(120, "line").replace("97", "X97"));
  });

  await t.test("history and media lead to their tags", async (t) => {
    const { output, view, line } = await open(t, "chat");
    for (const name of ["Messages", "Text"]) {
      await view(name);
      await output.getByText("a.png").click();
      await eventually(line, /^\{% media/);
      await output.getByText("Earlier").click();
      await eventually(line, /^\{% history/);
    }
  });

  await t.test("Changes needs no example, and says what it cannot show", async (t) => {
    const { output, replace } = await open(t, "edit", "changes");
    const changed = () => output.locator(".stack > .hunk :is(del, ins)").allTextContents();
    const edit = (before, after) => replace(FILES["prompts/edit.j2"].replace(before, after));
    await edit("For {{ user.name }}.\n", "");
    await eventually(changed, ["For [name]."]);
    await edit("kind", "curt");
    await eventually(changed, ["Be kind.", "Be curt."]);
    await edit("[cache]", "{% cache %}");
    await eventually(async () => (await changed()).join("|"), /^\\\[cache\]\|\[cache\]/);
    await edit("End", "End{% if not user %}!{% endif %}");
    await eventually(
      () => output.locator(".unseen ins").allTextContents(),
      ["End{% if not user %}!{% endif %}"],
    );
    await edit("End", "{{ end");
    await output.getByText("there is nothing to compare").waitFor();

    const huge = await open(t, "huge", "changes");
    await huge.replace(lines(1100, "new"));
    await huge.output.getByText("Too many lines differ").waitFor();
  });

  await t.test("a partial is used by the prompt whose computed name can mean it", async (t) => {
    const { editor, file } = await open(t, "long");
    await file("tones/_dry.j2").click();
    const users = editor.getByRole("group", { name: "Used by" }).getByRole("button");
    await eventually(() => users.allTextContents(), ["pick"]);
  });

  await t.test("Why credits the nearer folder, and no system prompt that is not sent", async (t) => {
    const { output } = await open(t, "near/a", "why");
    await eventually(
      () => output.locator(".entry.wins, .entry.hidden").allTextContents(),
      ["prompts/near/a.j2wins", "library/near/_sign.j2wins", "prompts/_sign.j2hidden"],
    );
    const hints = (await output.locator(".hint").allTextContents()).join(" ");
    assert.match(hints, /No system message is sent.*The nearer folder wins/);
    assert.doesNotMatch(hints, /earlier root/);
  });

  await t.test(
    "an unsaved include finds its file, which can be edited after the include has gone",
    async (t) => {
      const { page, editor, file, replace, lastText, path, notice } = await open(t, "long");
      await replace('{% include "policy.md" %}');
      await eventually(lastText, "No refunds.");
      await file("policy.md").click();
      await eventually(path, "prompts/policy.md");
      await replace("Refunds.");
      await file("long.j2").click();
      await eventually(path, "prompts/long.j2");
      const read = page.waitForResponse(/project\.json/);
      await replace("Gone");
      await read;
      await file("policy.md").click();
      await eventually(path, "prompts/policy.md");
      assert.equal(await editor.getByText("deleted on disk").count(), 0);
      await page.keyboard.press("ControlOrMeta+s");
      await eventually(notice, /Saved policy\.md/);
      assert.equal(project.read("prompts/policy.md"), "Refunds.");
    },
  );

  await t.test("a typo is listed once, goes when it is fixed, and leaves the cursor in sight", async (t) => {
    const { page, editor, code, lastText } = await open(t, "typo");
    const problems = () => editor.getByRole("listitem").allTextContents();
    await eventually(async () => (await problems()).map((text) => /1 more example/.test(text)), [true]);
    await code.press("ControlOrMeta+End");
    await code.press("Shift+Home");
    await page.keyboard.insertText("fixed");
    await eventually(lastText, /fixed$/);
    assert.deepEqual(await problems(), []);

    await page.keyboard.insertText("\n{{ a | nope }}{{ a | nada }}");
    await eventually(async () => (await problems()).length, 2);
    const isInSight = (line) =>
      line.getBoundingClientRect().bottom <= line.closest(".cm-scroller").getBoundingClientRect().bottom + 2;
    await eventually(() => code.locator(".cm-activeLine").evaluate(isInSight), true);
  });
});
