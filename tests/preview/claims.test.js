// That the page's counts, verdicts, problems and placeholders agree with what the app would get.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { host } from "./host.js";
import { makeProject } from "./projects.js";

const CHILD = '{% extends "brief" %}{% block rules %}{{ super() }} NAME{% endblock %}';

test("what the page claims", async (t) => {
  const project = makeProject({
    "promptree.config.mjs": "export default { countTokens: (text) => text.match(/\\S+/g)?.length ?? 0 };",
    "prompts/cut.jinja": "{% priority 1 %}one two three four{% endpriority %} keep",
    "prompts/cut.system_prompt.jinja": "sys sys sys",
    "prompts/brief.jinja": '{% block rules %}Short.{% endblock %} {% include "tone" %}',
    "prompts/brief+fr.jinja": CHILD.replace("NAME", "fr"),
    "prompts/brief+acme.jinja": CHILD.replace("NAME", "acme"),
    "prompts/_tone.jinja": "Plain",
    "prompts/_tone+fr.jinja": '{% extends "tone" %}',
    "prompts/greet.jinja": "Hi{% if u.greet is defined %} {{ u.greet() }}{% endif %}.",
    "prompts/method.jinja": "{{ name.trim() }} {{ name.toUpperCase() }}",
    "prompts/terms.jinja": '{% include "policy.md" %}',
    "prompts/policy.md": "{{ five }}",
  });
  const url = await project.serve(t);
  const preview = await openPreview(t, url, { viewport: { width: 900, height: 800 } });
  const { page, editor, inputs, output, file, path, view, lastText, failure, replace } = preview;
  async function open(name) {
    await file(name).click();
    await eventually(path, `prompts/${name}`);
  }

  await t.test("the footer counts the view that is shown, on one line", async () => {
    const counts = () => output.locator(".size > span").allTextContents();
    await open("cut.jinja");
    await output.getByLabel("Budget").fill("5");
    await eventually(counts, ["16 characters", "4 tokens, 4 dropped"]);
    const [characters, tokens] = await output
      .locator(".size > span")
      .evaluateAll((spans) => spans.map((it) => [it.clientHeight, it.scrollWidth > it.clientWidth]));
    assert.deepEqual(tokens, characters);
    await view("Text");
    await eventually(counts, ["34 characters", "8 tokens"]);
    await output.getByLabel("Budget").fill("4");
    await eventually(counts, ["16 characters", "4 tokens, 4 dropped"]);
    await output.getByLabel("Budget").fill("");
    await eventually(counts, ["34 characters", "8 tokens"]);
    await view("Messages");
  });

  await t.test("typed inputs get only the functions without which they fail", async () => {
    await open("greet.jinja");
    await eventually(lastText, "Hi [greet].");
    await inputs.getByRole("tab", { name: "JSON" }).click();
    await replace('{"u":{}}', inputs.locator(".cm-content"));
    await eventually(lastText, "Hi.");
    await replace("Hi{% if u.greet is defined %} {{ u.greet() }}{% endif %}. {{ u.total() }}");
    await eventually(lastText, "Hi. [total]");
    await output.getByText("a placeholder stands in for u.total().").waitFor();
    await inputs.getByRole("tab", { name: "Form" }).click();
  });

  await t.test("an input with a JavaScript string's methods is a string, so the hint shows", async () => {
    await open("method.jinja");
    await eventually(failure, /use `\| trim`/);
    assert.equal(await inputs.getByLabel("name", { exact: true }).inputValue(), "[name]");
  });

  await t.test("an included file keeps its warning while it is open", async () => {
    await open("policy.md");
    await editor.locator(".cm-lintRange-warning").waitFor();
    await page.getByRole("navigation").getByText("1 warning").waitFor();
  });

  await t.test("Why does not call a parent hidden, and lists it once", async () => {
    await open("brief.jinja");
    for (const name of ["fr", "acme"]) await output.getByRole("button", { name }).click();
    await eventually(lastText, "Short. acme fr Plain");
    await view("Why");
    await eventually(
      () => output.locator(".files .entry").allTextContents(),
      ["brief+fr.jinjawins", "brief+acme.jinjaused", "brief.jinjaused", "_tone+fr.jinja", "_tone.jinja"].map(
        (entry) => `prompts/${entry}`,
      ),
    );
    const { stdout } = project.command("inspect", "brief", "--variant", "fr", "--variant", "acme");
    assert.match(stdout, /brief\+acme\.jinja \(variant acme\)/);
    assert.doesNotMatch(stdout, /hidden|not used/);
  });
});

test("the page and the commands say what a schema threw", async (t) => {
  const project = makeProject({
    "promptree.config.mjs": `
      import { EOL } from "node:os";
      const validate = () => { throw new Error("No database" + EOL); };
      export default { schemas: { Ticket: { "~standard": { version: 1, vendor: "own", validate } } } };`,
    "prompts/a.jinja": "---\ninputs: Ticket\n---\nHi",
    "prompts/a.examples.json": '{ "one": {} }',
  });
  assert.match(project.command("render", "a").stderr, /cause: No database/);
  assert.match(project.command("check").stdout, /No database/);
  project.run("--export", "site");
  const { failure } = await openPreview(t, await host(t, project));
  await eventually(failure, /cause: `Ticket` comes from the config, which cannot run here/);
});
