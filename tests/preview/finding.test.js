// Search, links, Back, and narrow windows.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { makeProject } from "./projects.js";

const DEEP = "one/two/three/four/five/six/seven/a_very_long_name_that_differs_only_at_its_very_end";

test("finding things", async (t) => {
  const project = makeProject({
    "promptree.config.js": 'export default { roots: ["prompts", "library"] };',
    "prompts/a.jinja": "A {{ x }}",
    "prompts/a.examples.json": '{ "first": { "x": 1 }, "second": { "x": 2 } }',
    "prompts/b.jinja": "B",
    "prompts/tasks/all_draft_reply.jinja": "All",
    "prompts/tasks/draft_reply.prompt.jinja": "Reply.\nOffer a refund (always).",
    [`prompts/${DEEP}_1.jinja`]: "Deep",
    "prompts/z/answer.prompt.jinja": "Plain",
    "prompts/z/answer.prompt+fr.jinja": "Simple",
    "library/shared/_tone.jinja": "Plain",
  });
  const url = await project.serve(t);

  await t.test("search matches any spelling, exact names first, and then the text", async (t) => {
    const { page, path, code } = await openPreview(t, url);
    await eventually(path, "prompts/a.jinja");
    const found = () => page.getByRole("treeitem").allTextContents();
    for (const [query, rows] of [
      ["shared/tone", ["shared/_tone"]],
      ["library", ["shared/_tone"]],
      ["Tasks::DraftReply", ["tasks/draft_reply"]],
      ["draft_reply", ["tasks/draft_reply", "tasks/all_draft_reply"]],
      ["prompts/tasks/draft_reply.prompt.jinja", ["tasks/draft_reply"]],
      ["z/answer+fr", ["z/answer+fr"]],
      ["answer", ["z/answer", "z/answer+fr"]],
      ["answer+fr", ["z/answer+fr"]],
      ["REFUND (", ["tasks/draft_replyOffer a refund (always)."]],
    ]) {
      await page.getByRole("searchbox").fill(query);
      await eventually(found, rows);
    }
    await page.keyboard.press("Enter");
    await eventually(() => page.evaluate(() => String(getSelection())), "refund (");
    assert.ok(await code.evaluate((element) => element === document.activeElement));
  });

  await t.test("a missing file keeps its place, and Back goes past it", async (t) => {
    const { page, editor, path, file, lastText } = await openPreview(t, url);
    await eventually(path, "prompts/a.jinja");
    await file("b.jinja").click();
    await eventually(lastText, "B");
    rmSync(project.at("prompts/b.jinja"));
    await editor.getByText("There is no file b.jinja.").waitFor();
    project.write("prompts/b.jinja", "B again");
    await eventually(lastText, "B again");

    await file("tasks/all_draft_reply.jinja").click();
    rmSync(project.at("prompts/b.jinja"));
    await file("b.jinja").waitFor({ state: "detached" });
    await page.goBack();
    await editor.getByText("There is no file b.jinja.").waitFor();
    await page.goBack();
    await eventually(path, "prompts/a.jinja");
  });

  await t.test("a link holds the example and the provider, and says what is missing", async (t) => {
    const { page, output, view, lastText } = await openPreview(t, `${url}#prompt=gone`);
    await page.getByText("There is no prompt named “gone”.").waitFor();
    await page.getByRole("button", { name: "Open a", exact: true }).click();
    await view("Request");
    await output.getByRole("tab", { name: "Gemini" }).click();
    assert.match(page.url(), /example=first.*provider=toGemini/);
    await page.reload();
    await eventually(lastText, /"contents"/);
    await page.goto(`${url}#prompt=a&example=third`);
    await page.getByText("There is no example named “third”, so this shows “first”.").waitFor();
  });

  await t.test("nothing is cut off in a narrow window", async (t) => {
    const { page, editor, inputs, output, file, path } = await openPreview(t, url);
    const fits = (element) => element.scrollWidth <= element.clientWidth;
    await eventually(path, "prompts/a.jinja");
    await page.setViewportSize({ width: 900, height: 800 });
    await editor.locator(".cm-content").press("x");
    await editor.getByRole("button", { name: "Discard" }).waitFor();
    assert.ok(await editor.locator(".path .folder").evaluate(fits));
    assert.ok((await inputs.getByLabel("Example").boundingBox()).width > 70);
    const search = page.getByRole("searchbox");
    await search.fill(await search.getAttribute("placeholder"));
    assert.ok(await search.evaluate(fits));
    await search.fill("");
    for (const width of [1201, 1000, 860, 400]) {
      await page.setViewportSize({ width, height: 800 });
      assert.ok(await output.getByRole("tablist", { name: "View" }).evaluate(fits), `at ${width} px`);
    }
    await output.getByRole("tab", { name: "Request" }).click();
    assert.ok(await output.getByRole("tablist", { name: "Provider" }).evaluate(fits));
    await page.getByRole("button", { name: "Files", exact: true }).click();
    assert.ok(await file(`${DEEP}_1.jinja`).locator(".name").evaluate(fits));
  });
});
