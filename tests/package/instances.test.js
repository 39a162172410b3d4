// Instances never affect each other, and a call may start while another is under way.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PromptNotFoundError, createPrompts } from "promptree";

import { errorOf, open } from "./one-template.js";

test("an instance has its own copy of the tree", () => {
  const tree = { "t.j2": "old" };
  const [first, second] = [createPrompts(tree), createPrompts(tree)];
  first.update({ "t.j2": "updated", "u.j2": "" });
  assert.deepEqual(tree, { "t.j2": "old" });
  tree["t.j2"] = "changed";
  assert.deepEqual([first.render("t"), second.render("t"), second.has("u")], ["updated", "old", false]);
});

test("a thousand instances keep their own trees, updates and options", () => {
  const all = Array.from({ length: 1000 }, (_, n) =>
    open(`${n} {{ g | f }}`, { globals: { g: n }, filters: { f: (g) => g + n } }),
  );
  all.forEach((prompts, n) => assert.equal(prompts.render("t"), `${n} ${2 * n}`));
  all.forEach((prompts, n) => prompts.update({ "t.j2": `{{ g }}/${n}` }));
  all.forEach((prompts, n) => assert.equal(prompts.render("t"), `${n}/${n}`));
});

test("a getter, a filter and a builder may render", () => {
  const other = open("other {{ n }}");
  const prompts = createPrompts(
    { "t.j2": '{{ n }} {{ getter }}{% role "assistant" %}{{ 3 | nested }} {{ n }}', "u.j2": "inner {{ n }}" },
    { filters: { nested: (n) => other.renderMessages("t", { n }).messages[0].content[0].text } },
  );
  const object = {
    promptName: "t",
    n: 1,
    get getter() {
      return prompts.render("u", { n: 2 });
    },
    buildSystemPrompt: () => prompts.render("u", { n: 0 }),
  };
  assert.deepEqual(
    prompts.renderMessages(object).messages.map(({ role, content }) => `${role}: ${content[0].text}`),
    ["system: inner 0", "user: 1 inner 2", "assistant: other 3 1"],
  );
});

test("a nested render's error can be caught, or becomes the cause", () => {
  const prompts = open("a{{ f() }}{{ x }}");
  const fail = () => prompts.render("no");
  assert.equal(
    prompts.render("t", { f: () => errorOf(fail, PromptNotFoundError).promptName, x: "!" }),
    "ano!",
  );
  assert.ok(errorOf(() => prompts.render("t", { f: fail })).cause instanceof PromptNotFoundError);
});

test("a render finishes on the tree that it started with", () => {
  const prompts = createPrompts({
    "t.j2": '{{ edit() }} {% include "p" %} {{ render(name) }}',
    "_p.j2": "old p",
    "_q.j2": "old q",
  });
  const edit = () => {
    prompts.update({ "t.j2": 'new {% include "p" %}', "_p.j2": "p", "_q.j2": null });
    return `(${prompts.render("t")})`;
  };
  assert.equal(prompts.render("t", { edit, name: "q" }), "(new p) old p old q");
  assert.equal(prompts.render("t"), "new p");
});

test("a render outlasts many instances and updates that are made during it", () => {
  const prompts = createPrompts({ "t.j2": 'a {{ crowd() }} {% include "p" %}', "_p.j2": "b" });
  const crowd = () => {
    for (let n = 0; n < 3000; n++) open(`${n}`).update({ "_p.j2": "theirs" });
    return prompts.render("t", { crowd: () => "again" });
  };
  assert.equal(prompts.render("t", { crowd }), "a a again b b");
});

test("an item that is removed during a loop is missing", () => {
  const xs = ["a", "b"];
  const error = errorOf(() =>
    open("{% for x in xs %}{{ x }}{{ drop() }}{% endfor %}").render("t", { xs, drop: () => xs.pop() }),
  );
  assert.match(error.message, /`x` is missing/);
});
