// What the page shows and does, served by `promptree preview`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PROVIDERS, assertAgreesWithNode, inNode } from "./agreement.js";
import { eventually, openPreview } from "./browser.js";
import { SUPPORT, makeProject } from "./projects.js";

const SUMMARIZE = "#prompt=tasks/summarize_ticket";

test("the page, on the example project", async (t) => {
  const project = makeProject(SUPPORT);
  const url = await project.serve(t);

  await t.test("starts on the first prompt and example, and agrees with Node on every example", async (t) => {
    const preview = await openPreview(t, url);
    await eventually(preview.path, "prompts/conversations/help_chat.prompt.jinja");
    await eventually(preview.lastText, "How long does delivery take?");
    assert.equal(await preview.output.getByText("Cache mark").count(), 1);
    await assertAgreesWithNode(preview, project);
  });

  await t.test("marks and searches the tree, and keeps the selection in the URL", async (t) => {
    const { page, inputs, path, lastText, view } = await openPreview(t, url);
    const files = () =>
      page
        .locator("[role=treeitem]:not(:has(.excerpt))")
        .evaluateAll((rows) => rows.map((row) => row.ariaLabel));
    await eventually(path, /help_chat/);
    await page.keyboard.press("ControlOrMeta+k");
    await page.keyboard.type("TONE");
    await eventually(files, [
      "shared/_tone.prompt.jinja, partial",
      "shared/_tone.prompt+de.jinja, partial",
      "shared/_tone.prompt.jinja, partial, overridden",
    ]);
    await page.getByRole("searchbox").fill("tasks summ");
    await eventually(files, [
      "tasks/summarize_ticket.prompt.jinja, prompt",
      "tasks/summarize_ticket.system_prompt.jinja, system prompt",
      "tasks/summarize_ticket.prompt.jinja, prompt, overridden",
    ]);
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await inputs.getByLabel("Example").selectOption("one sentence, in Spanish");
    await view("Text");

    await page.reload();
    await eventually(path, "prompts/tasks/summarize_ticket.system_prompt.jinja");
    await eventually(lastText, /at most 1 sentence\./);
    assert.equal(await page.getByRole("article").last().getAttribute("aria-label"), "render()");
    await page.goBack();
    await eventually(path, /help_chat/);
  });

  await t.test("leads from the output to its source, and from an include to its file", async (t) => {
    const { page, editor, output, code, path, lastText } = await openPreview(t, url + SUMMARIZE);
    await output.locator(".piece.data", { hasText: "has not arrived" }).click();
    await eventually(path, "prompts/shared/_ticket.prompt.jinja");
    await eventually(() => code.locator(".cm-activeLine").textContent(), /ticket\.subject/);

    const users = editor.getByRole("group", { name: "Used by" }).getByRole("button");
    await eventually(
      () => users.allTextContents(),
      ["tasks/classify_ticket", "tasks/draft_reply", "tasks/summarize_ticket"],
    );
    await users.nth(1).click();
    await eventually(lastText, /^Draft the next reply/);

    await output.locator(".text").last().focus();
    for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
    await eventually(path, "prompts/tasks/draft_reply.prompt.jinja");
    await code.locator(".cm-include", { hasText: "shared/article" }).click({ modifiers: ["ControlOrMeta"] });
    await eventually(path, "prompts/shared/_article.prompt.jinja");
  });

  await t.test("completes inputs, fields, helpers and partials", async (t) => {
    const { page, code, source, lastText } = await openPreview(t, url + SUMMARIZE);
    await eventually(lastText, /^Summarize/);
    await code.press("ControlOrMeta+End");
    const steps = [
      ["{{ sente", "sentences"],
      [" | redac", "redact"],
      [" }}{% for m in ticket.mess", "messages"],
      [" %}{{ m.au", "author"],
      [' }}{% endfor %}{% include "json', "shared/json_instructions"],
      ['" %}{% prio', "priority"],
    ];
    for (const [typed, option] of steps) {
      await page.keyboard.type(typed);
      await eventually(() => page.locator("[aria-selected] > .cm-completionLabel").textContent(), option);
      await eventually(async () => {
        if (!(await source()).endsWith(option)) await code.press("Tab");
        return (await source()).endsWith(option);
      }, true);
    }
  });

  await t.test("shows a half-typed template's error in place, over the last good output", async (t) => {
    const { page, editor, output, code, file, failure, lastText } = await openPreview(t, url + SUMMARIZE);
    await eventually(lastText, /^Summarize/);
    const good = await lastText();
    await code.press("ControlOrMeta+End");
    await page.keyboard.insertText("{% if %}");
    await eventually(failure, /summarize_ticket\.prompt\.jinja' at 10:7: syntax error/);
    await eventually(() => code.locator(".cm-lintRange-error").textContent(), "%}");
    await eventually(() => editor.getByRole("listitem").textContent(), /^Line 10syntax error/);
    assert.match(
      await file("tasks/summarize_ticket.prompt.jinja").getAttribute("aria-label"),
      /error, unsaved/,
    );
    assert.equal(await lastText(), good);
    assert.ok((await output.locator(".stack").evaluate((stack) => getComputedStyle(stack).opacity)) < 1);
    assert.ok(await output.getByRole("button", { name: "Copy" }).isDisabled());

    await code.press("ControlOrMeta+z");
    await output.getByRole("alert").waitFor({ state: "detached" });
  });

  await t.test("says why a prompt won, and what an edit in a later root changed", async (t) => {
    const { output, view, file, replace, path } = await openPreview(t, `${url}${SUMMARIZE}&view=why`);
    await eventually(
      () => output.locator(".entry.wins, .entry.hidden").allTextContents(),
      [
        "prompts/tasks/summarize_ticket.prompt.jinjawins",
        "library/tasks/summarize_ticket.prompt.jinjahidden",
        "prompts/tasks/summarize_ticket.system_prompt.jinjawins",
        "library/_default.system_prompt.jinjahidden",
        "You are a helpful assistant.hidden",
      ],
    );
    await file("tasks/translate_message.prompt.jinja").click();
    await file("_default.system_prompt.jinja").click();
    await eventually(path, "library/_default.system_prompt.jinja");
    await view("Changes");
    await output.getByText("the output is what the saved files give").waitFor();
    await replace(project.read("library/_default.system_prompt.jinja").replace("support", "sales"));
    await eventually(
      () => output.locator("del, ins, mark").allTextContents(),
      [
        "You work for the support team of Example Store.",
        "support",
        "You work for the sales team of Example Store.",
        "sales",
      ],
    );
  });

  await t.test("counts the output, and copies it as text and as each provider's request", async (t) => {
    const { output, copy, lastText } = await openPreview(t, url + SUMMARIZE);
    const { prompts, examples, providers } = await inNode(project);
    const { name, inputs } = examples.find(({ label }) => label === "late delivery");
    const [system, prompt] = [prompts.renderSystem(name, inputs), prompts.render(name, inputs)];
    const { length } = system + prompt;
    const { tokens } = prompts.renderMessages(name, inputs, { maxTokens: 10_000 });
    await eventually(() => output.locator(".size").textContent(), `${length} characters${tokens} tokens`);

    await output.getByRole("button", { name: "Whitespace" }).click();
    await output.locator(".newline").first().waitFor({ state: "attached" });
    assert.equal(await lastText(), prompt);
    assert.equal(await copy("Prompt"), prompt);
    assert.equal(await copy("System prompt"), system);
    assert.equal(await copy("All messages"), `[system]\n${system}\n\n[user]\n${prompt}`);
    for (const [label, convert] of Object.entries(PROVIDERS)) {
      assert.deepEqual(
        JSON.parse(await copy(label)),
        providers[convert](prompts.renderMessages(name, inputs)),
      );
    }
  });

  await t.test("fits 400 px, and has a light and a dark theme", async (t) => {
    const { page, lastText } = await openPreview(t, url + SUMMARIZE, {
      viewport: { width: 400, height: 700 },
      colorScheme: "dark",
    });
    await eventually(lastText, /^Summarize/);
    for (const name of ["Files", "Editor", "Inputs", "Output"]) {
      await page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name }).click();
      assert.equal(await page.locator(".pane:visible").getAttribute("aria-label"), name);
      const edges = await page
        .locator(":is(button, select, input, textarea):visible")
        .evaluateAll((controls) => controls.map((control) => control.getBoundingClientRect().right));
      assert.ok(Math.max(...edges) <= 400, name);
    }
    const isLight = () =>
      page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");
    assert.equal(await isLight(), false);
    await page.getByRole("button", { name: "light and dark" }).click();
    await page.reload();
    await eventually(isLight, true);
  });
});

test("inputs start as placeholders, are edited as a form or as JSON, and are saved as examples", async (t) => {
  const project = makeProject({
    "prompts/order.jinja":
      "{{ who }} wants {{ count + 0 }}:{% for item in items %} {{ item.name }}{% endfor %}",
  });
  const { page, inputs, lastText, failure, replace, notice } = await openPreview(t, await project.serve(t));
  const field = (name) => inputs.getByLabel(name, { exact: true });
  await eventually(lastText, "[who] wants 3: [name] [name]");
  await field("who").fill("Ada");
  await field("count").fill("-1.5");
  await field("Remove items[0]").click();
  await field("items[0].name").fill("tea");
  await field("Add to items").click();
  await eventually(lastText, "Ada wants -1.5: tea [name]");

  await inputs.getByRole("tab", { name: "JSON" }).click();
  await replace('{ "who": ', field("Inputs as JSON"));
  await eventually(failure, /not valid JSON/);
  await page.keyboard.insertText('"Bo", "count": 1, "items": [] }');
  await eventually(lastText, "Bo wants 1:");
  await page.keyboard.press("ControlOrMeta+s");
  await field("Name of the example").fill("first");
  await page.keyboard.press("Enter");
  await eventually(notice, "Saved order.examples.json");
  assert.deepEqual(JSON.parse(project.read("prompts/order.examples.json")), {
    first: { who: "Bo", count: 1, items: [] },
  });

  // Another example, with a number that JSON.parse would round, must come through a save as it was written.
  const other = '"other": { "id": 12345678901234567890 }';
  await replace('{ "who": "Cy", "count": 2, "items": [] }', field("Inputs as JSON"));
  project.write("prompts/order.examples.json", `{\n\t"first": { "who": "Di" },\n\t${other}\n}\n`);
  await inputs.getByText("changed on disk").waitFor();
  await page.keyboard.press("ControlOrMeta+s");
  await eventually(notice, /^Not saved/);
  await inputs.getByRole("button", { name: "Overwrite it" }).click();
  await eventually(
    () => project.read("prompts/order.examples.json"),
    `{\n\t"first": {\n\t\t"who": "Cy",\n\t\t"count": 2,\n\t\t"items": []\n\t},\n\t${other}\n}\n`,
  );
});

test("an empty root says how to begin, and its first template shows by itself", async (t) => {
  const project = makeProject({ "prompts/.keep": "" });
  const { editor, path, lastText } = await openPreview(t, await project.serve(t));
  await editor.getByText("no templates yet").waitFor();
  project.write("prompts/first.jinja", "Hello");
  await eventually(path, "prompts/first.jinja");
  await eventually(lastText, "Hello");
});

test("a huge output is drawn in part, and copied whole", async (t) => {
  const project = makeProject({ "prompts/a.jinja": "{% for i in range(20000) %}{{ i % 10 }},{% endfor %}" });
  const { output, lastText, copy } = await openPreview(t, await project.serve(t));
  await output.getByRole("button", { name: "Show 38,000 more characters" }).waitFor();
  assert.equal((await lastText()).length, 2000);
  assert.equal(await copy("Prompt"), "0,1,2,3,4,5,6,7,8,9,".repeat(2000));
});

test("saving an example keeps the digits of its large numbers", async (t) => {
  const project = makeProject({
    "prompts/a.jinja": "{{ who }}",
    "prompts/a.examples.json":
      '{ "one": { "who": "Di", "ids": [12345678901234567890, 12345678901234567891] } }',
  });
  const { page, inputs, lastText, notice } = await openPreview(t, await project.serve(t));
  await inputs.getByLabel("who", { exact: true }).fill("Ada");
  await eventually(lastText, "Ada");
  await page.keyboard.press("ControlOrMeta+s");
  await eventually(notice, "Saved a.examples.json");
  assert.equal(
    project.read("prompts/a.examples.json").replace(/\s/g, ""),
    '{"one":{"who":"Ada","ids":[12345678901234567890,12345678901234567891]}}',
  );
});
