// The form of inputs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, openPreview } from "./browser.js";
import { makeProject } from "./projects.js";

const examples = (inputs) => JSON.stringify({ first: inputs });

const FILES = {
  "promptree.config.js": `
    import { z } from "zod";
    import { z as z3 } from "zod/v3";
    const Task = z.object({ state: z.enum(["open", "done"]), hours: z.number(), due: z.date() });
    const Until = z3.union([z3.date(), z3.literal("never")]);
    export default { schemas: { Task, Until }, filters: { pop: (list) => list.pop() } };`,
  "prompts/chat.jinja": "{% history turns %}Go on.",
  "prompts/facts.jinja": "{% for key, fact in facts.items() %}{{ key }}={{ fact }};{% endfor %}",
  "prompts/facts.examples.json": examples({ facts: { ab: "x", c: "y" } }),
  "prompts/notes.jinja": '{% if notes %}{{ notes | content_tag("n") }}{% endif %}',
  "prompts/value.jinja": "{{ value | tojson }}",
  "prompts/price.jinja": "{{ price | tojson }}",
  "prompts/price.examples.json": examples({ price: 5 }),
  "prompts/letter.jinja": "{{ body | tojson }}",
  "prompts/letter.examples.json": examples({ body: "a\r\nb\nc\rd" }),
  "prompts/method.jinja": "{{ who }}: {% for line in lines %}{{ line.total() }}{% endfor %}",
  "prompts/optional.jinja": "Plain{% if user.greet is defined %}{{ user.greet() }}{% endif %}",
  "prompts/optional.examples.json": examples({ user: {} }),
  "prompts/task.jinja": '---\ninputs:\n  task: Task\n---\n{{ task.state }} {{ task.due | date("%Y") }}',
  "prompts/until.jinja": "---\ninputs:\n  until: Until\n---\n{{ until }}",
  "prompts/until.examples.json": examples({ until: "2027-01-02T03:04" }),
  "prompts/last.jinja": "{{ list | pop }}",
  "prompts/last.examples.json": examples({ list: ["a", "b", "c", "d"] }),
};

test("the form", async (t) => {
  const project = makeProject(FILES);
  project.install("zod");
  const { page, inputs, file, view, texts, lastText } = await openPreview(t, await project.serve(t));
  const field = (name) => inputs.getByLabel(name, { exact: true });
  const open = (name) => file(`${name}.jinja`).click();

  await t.test("gives a history's entries a role and content", async () => {
    await open("chat");
    await field("turns[0].content").fill("Hi");
    await field("Add to turns").click();
    await field("turns[2].content").fill("Bye");
    await eventually(texts, ["Hi", "[content]", "Bye", "Go on."]);
    assert.equal(await field("turns[1].role").inputValue(), "assistant");
  });

  await t.test("adds and renames a mapping's keys, and never loses an entry to another", async () => {
    await open("facts");
    await field("Add to facts").click();
    await field("Key of facts.key").selectText();
    await page.keyboard.type("1st");
    await eventually(lastText, /1st=\[value\];/);
    await field("Key of facts.c").selectText();
    await page.keyboard.type("ab");
    await inputs.getByText("This key is taken.").waitFor();
    await eventually(lastText, /ab=x;c=y;/);
    await page.keyboard.type("c");
    await eventually(lastText, /ab=x;abc=y;/);
  });

  await t.test("takes text for a value that is tested and then shown", async () => {
    await open("notes");
    await field("notes").fill("Be brief");
    await eventually(lastText, /Be brief/);
  });

  await t.test("lets a value of unknown type have any", async () => {
    await open("value");
    await field("value").fill("12");
    await eventually(lastText, '"12"');
    await field("Type of value").selectOption("number");
    await eventually(lastText, "12");
    await field("Type of value").selectOption("list");
    await eventually(lastText, "[12]");
  });

  await t.test("does not take the start of 19,99 for the number", async () => {
    await open("price");
    await field("price").selectText();
    await page.keyboard.type("19,99");
    await inputs.getByText("not a number").waitFor();
    await eventually(lastText, '"19,99"');
    await field("price").fill("19.90");
    await eventually(lastText, "19.9");
    assert.equal(await field("price").inputValue(), "19.90");
  });

  await t.test("keeps a value's line endings", async () => {
    await open("letter");
    await field("body").press("ControlOrMeta+End");
    await page.keyboard.type("!\ne");
    await eventually(lastText, JSON.stringify("a\r\nb\nc\rd!\r\ne"));
  });

  await t.test("keeps a placeholder method through an edit", async () => {
    await open("method");
    await field("who").fill("Ada");
    await field("Add to lines").click();
    await eventually(lastText, "Ada: [total][total][total]");
  });

  async function saveAs(label) {
    await inputs.getByRole("button", { name: "Save as…" }).click();
    await field("Name of the example").fill(label);
    await page.keyboard.press("Enter");
    await eventually(() => field("Example").inputValue(), label);
  }

  await t.test("keeps it once the inputs are an example, and says that the commands cannot", async () => {
    await saveAs("saved");
    await page.getByText("a placeholder stands in for lines[].total()").waitFor();
    assert.equal(await lastText(), "Ada: [total][total][total]");
  });

  await t.test("gives no stand-in to an example that renders without one", async () => {
    await open("optional");
    await eventually(lastText, "Plain");
  });

  await t.test("follows a schema, with its Dates and the fields that no template reads", async () => {
    await open("task");
    await field("task.state").selectOption("done");
    await field("task.hours").fill("2");
    await field("task.due").fill("2030-06-01");
    await eventually(lastText, "done 2030");
    assert.equal(await field("Type of task.hours").count(), 0);
  });

  await t.test("saves a schema's Date as text, which the commands read as the page does", async () => {
    await saveAs("saved");
    await field("task.state").selectOption("open");
    await eventually(lastText, "open 2030");
    assert.equal(project.command("render", "task", "--example", "saved").stdout.trim(), "done 2030");
    const { stdout } = project.command("check");
    assert.match(stdout, /method\.jinja.*failing-example/);
    assert.doesNotMatch(stdout, /task\.jinja/);
  });

  await t.test("makes a Date for a schema that only shows in its issues that it wants one", async () => {
    await open("until");
    await eventually(lastText, "2027-01-02T03:04:00.000Z");
  });

  await t.test("gives each view its own inputs, which a filter may change", async () => {
    await open("last");
    await eventually(lastText, "d");
    await view("Text");
    await page.getByRole("article", { name: "render()" }).waitFor();
    assert.equal(await lastText(), "d");
  });
});
