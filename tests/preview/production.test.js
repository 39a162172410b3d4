// Variants, token counts and budgets in the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "../../pkg/index.js";
import { toAnthropic } from "../../pkg/providers.js";
import { eventually, openPreview } from "./browser.js";
import { makeProject } from "./projects.js";

function countTokens(text) {
  if (text.includes("<|end|>")) throw new Error("special token");
  return text.split(/\s+/).filter(Boolean).length;
}

const TEMPLATES = {
  "reply.prompt.jinja": 'Reply. {% include "tone" %}',
  "reply.prompt+fr.jinja": 'Réponds. {% include "tone" %}',
  "_tone.jinja": "Be plain.",
  "_tone+acme.jinja": "Be warm.",
  "_tone+fr.jinja": "Sois simple.",
  "solo.prompt+de.jinja": "Nur deutsch.",
  "answer.prompt.jinja": `{% priority 1 %}
{% history turns %}
{% endpriority %}
{% for doc in docs %}
{% priority doc.score %}
Note: {{ doc.body }}
{% endpriority %}
{% endfor %}
Where is it?`,
};
const INPUTS = {
  turns: ["one two", "three", "four", "five"].map((content, index) => ({
    role: index % 2 ? "assistant" : "user",
    content,
  })),
  docs: [
    { score: 0.5, body: "same text" },
    { score: 2, body: "same text" },
  ],
};
const FILES = {
  ...Object.fromEntries(Object.entries(TEMPLATES).map(([path, text]) => [`prompts/${path}`, text])),
  "prompts/answer.examples.json": JSON.stringify({ long: INPUTS }),
};
const app = createPrompts(TEMPLATES, { countTokens });

test("the page, with a tokenizer", async (t) => {
  const config = `${countTokens}\nexport default { countTokens };`;
  const url = await makeProject({ ...FILES, "promptree.config.mjs": config }).serve(t);

  await t.test("picks variants in order, explains them, and keeps them in the link", async (t) => {
    const { page, output, lastText, view, file, replace, path } = await openPreview(t, `${url}#prompt=reply`);
    const picker = output.getByRole("group", { name: "Variants" });
    await eventually(lastText, "Reply. Be plain.");
    await picker.getByRole("button", { name: "acme" }).click();
    await picker.getByRole("button", { name: "fr" }).click();
    await eventually(lastText, "Réponds. Be warm.");
    await page.reload();
    await eventually(lastText, "Réponds. Be warm.");

    await view("Why");
    const rows = (name) =>
      output.getByRole("table", { name, exact: true }).getByRole("row").allTextContents();
    await eventually(
      () => rows("Variants"),
      ["1acmeGives _tone+acme.jinja", "2frGives reply.prompt+fr.jinja"],
    );
    await eventually(
      () => rows("Partials"),
      ["prompts/_tone+acme.jinjawinsprompts/_tone+fr.jinjahiddenprompts/_tone.jinjahidden"],
    );
    await view("Messages");

    await file("_tone+fr.jinja").click();
    await eventually(lastText, "Réponds. Sois simple.");
    await eventually(path, /_tone\+fr/);
    await replace("Sois bref.");
    await view("Changes");
    await eventually(() => output.locator("ins").allTextContents(), ["Réponds. Sois bref."]);
    await view("Messages");
    await file("reply.prompt.jinja").click();
    await eventually(lastText, "Reply. Be warm.");
    await file("solo.prompt+de.jinja").click();
    await eventually(lastText, "Nur deutsch.");
    await file("answer.prompt.jinja").click();
    await eventually(() => picker.count(), 0);
  });

  await t.test("strikes through what a budget drops, and copies what the app would send", async (t) => {
    const { page, output, copy, failure } = await openPreview(t, `${url}#prompt=answer`);
    const tokens = () => output.locator(".tokens").textContent();
    const budget = output.getByRole("textbox", { name: "Budget" });
    await eventually(tokens, "14 tokens");
    await budget.fill("8");
    await eventually(tokens, "8 tokens, 6 dropped");
    await page.reload();
    await eventually(tokens, "8 tokens, 6 dropped");
    assert.deepEqual(await output.locator(".history.dropped").allTextContents(), ["one two", "three"]);
    assert.equal(await output.getByText("dropped, 2 tokens").count(), 1);
    assert.equal((await output.getByRole("deletion").allTextContents()).join(""), "Note: same text\n");
    assert.equal(await output.locator(".piece").first().getAttribute("role"), "deletion");
    assert.equal(await output.locator("[data-tokens]").getAttribute("data-tokens"), "3 tokens");
    const sent = toAnthropic(app.renderMessages("answer", INPUTS, { maxTokens: 8 }));
    assert.deepEqual(JSON.parse(await copy("Anthropic")), sent);

    await budget.fill("2");
    await eventually(failure, /3 tokens must stay/);
    await budget.fill("2,5");
    await eventually(tokens, "14 tokens");
    assert.equal(await budget.getAttribute("aria-invalid"), "true");
  });

  await t.test("strikes through the cache marks of a dropped block, and no others", async (t) => {
    const { output, replace } = await openPreview(t, `${url}#prompt=answer&budget=4`);
    await replace(
      'Rules{% cache %}\n{% priority 1 %}\none two\n{% cache "1h" %}\nthree\n{% endpriority %}\n' +
        '{% role "user" %}\nAsk\n{% priority 0 %}\n{% history turns %}\n{% cache %}\n{% endpriority %}\n{% role "user" %}Go',
    );
    const shown = () =>
      output
        .locator(".text, .cache")
        .evaluateAll((all) => all.map((it) => (it.querySelector("del") ? "-" : "") + it.textContent.trim()));
    await eventually(shown, [
      ...["Rules", "Cache mark", "one two", "-Cache mark, 1h", "three", "Ask"],
      ...["one two", "three", "four", "five", "-Cache mark", "Go"],
    ]);
  });

  await t.test("keeps a budget to the prompt that it was set for", async (t) => {
    const { page, output, file, lastText } = await openPreview(t, `${url}#prompt=answer&budget=2`);
    const budget = () => output.getByRole("textbox", { name: "Budget" }).inputValue();
    await file("reply.prompt.jinja").click();
    await eventually(lastText, "Reply. Be plain.");
    assert.equal(await budget(), "");
    assert.doesNotMatch(page.url(), /budget/);
    await file("answer.prompt.jinja").click();
    await eventually(budget, "2");
  });

  await t.test("renders a prompt that the tokenizer refuses, or that only just fits", async (t) => {
    const { output, lastText, replace } = await openPreview(t, `${url}#prompt=reply&budget=3`);
    await eventually(lastText, "Reply. Be plain.");
    await output.getByRole("textbox", { name: "Budget" }).fill("");
    await replace("<|end|>");
    await eventually(lastText, "<|end|>");
    assert.match(await output.locator(".tokens").textContent(), /not counted.*special token/);
  });
});

test("with no tokenizer, the page says how to get counts", async (t) => {
  const { output } = await openPreview(t, await makeProject(FILES).serve(t));
  await eventually(() => output.locator(".tokens").textContent(), /^To count tokens, set countTokens/);
  assert.equal(await output.getByRole("textbox", { name: "Budget" }).count(), 0);
});

test("the choice of variants, as files and roots change", async (t) => {
  const config = (roots) => `export default { roots: ${JSON.stringify(roots)} };`;
  const project = makeProject({
    "promptree.config.mjs": config(["prompts"]),
    "prompts/a/reply.jinja": '{% include "tone" %}',
    "prompts/a/_tone.jinja": "Near",
    "prompts/_tone.jinja": "Far",
    "prompts/_tone+de.jinja": "Fern",
    "prompts/_tone+it.jinja": "Lontano",
    "prompts/a/_sign+de.jinja": "Gruß",
    "prompts/_sign.jinja": "Bye",
    "prompts/a/_note.jinja": "Note",
    "prompts/_note+de.jinja": "Notiz",
    "more/extra.jinja": "Extra",
  });
  const { page, output, file, path, lastText, replace, view } = await openPreview(t, await project.serve(t));
  const dialog = page.getByRole("dialog");
  const picked = () => output.getByRole("group").getByRole("button", { pressed: true }).allTextContents();
  async function submit(name) {
    await dialog.getByRole("textbox").fill(name);
    await page.keyboard.press("Enter");
    await eventually(path, `prompts/a/_tone+${name}.jinja`);
    await eventually(picked, [name]);
  }

  await t.test("a variant that is created or renamed is the one shown", async () => {
    await eventually(lastText, "Near");
    await file("a/_tone.jinja").click();
    await page.getByRole("button", { name: "New file" }).click();
    await dialog.getByLabel("Kind").selectOption("variant");
    await submit("at");
    await replace("Nah");
    await eventually(lastText, "Nah");
    await page.getByRole("button", { name: "Rename file" }).click();
    await submit("de");
    await eventually(lastText, "Nah");
  });

  await t.test("Why lists the farther partials that a variant hides", async () => {
    await view("Why");
    await eventually(
      () => output.getByRole("table", { name: "Partials" }).getByRole("button").allTextContents(),
      ["a/_tone+de", "a/_tone", "_tone+de", "_tone"].map((name) => `prompts/${name}.jinja`),
    );
  });

  await t.test("Why lists what is hidden by, or is, a variant with no plain file", async () => {
    const listed = () =>
      output.getByRole("table", { name: "Partials" }).getByRole("button").allTextContents();
    await file("a/reply.jinja").click();
    await eventually(path, "prompts/a/reply.jinja");
    await replace('{% include "tone" %}{% include "sign" %}{% include "note" %}');
    await eventually(
      async () => (await listed()).filter((path) => !path.includes("tone")),
      ["a/_sign+de", "_sign", "a/_note", "_note+de"].map((name) => `prompts/${name}.jinja`),
    );
  });

  await t.test("new roots keep the choice", async () => {
    project.write("promptree.config.mjs", config(["prompts", "more"]));
    await file("extra.jinja").waitFor();
    await eventually(picked, ["de"]);
  });
});
