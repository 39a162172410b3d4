import assert from "node:assert/strict";
import { test } from "node:test";
import { createPrompts } from "promptree";

const render = (tree, variants, inputs) => createPrompts(tree).render("t", inputs, { variants });
const header = (yaml, body = "") => `---\n${yaml}\n---\n${body}`;

test("the earlier root wins, then the earlier variant, then the plain file", () => {
  const library = { "t.j2": "plain", "t+a.j2": "a", "t.prompt+b.jinja": "b" };
  const orders = [[], ["a", "b"], ["b", "a"], ["x", "b", "b"], ["A"], ["../t", "", "a/"]];
  assert.deepEqual(
    orders.map((variants) => render(library, variants)),
    ["plain", "a", "b", "b", "plain", "plain"],
  );
  assert.equal(render([{ "t.j2": "app" }, library], ["a"]), "app");
  assert.equal(render([{ "t+b.j2": "app b" }, library], ["a", "b"]), "app b");
  assert.equal(render([{ "t+b.j2": "app b" }, library], ["a"]), "a");
});

test("system prompts, instructions and defaults have variants", () => {
  const prompts = createPrompts({
    "a.system_prompt.j2": "a",
    "a.system_prompt+fr.j2": "a fr",
    "b/instructions.txt.j2": "b",
    "b/instructions.txt+fr.j2": "b fr",
    "c.j2": "",
    "_default.system_prompt.j2": "default",
    "_default.system_prompt+fr.j2": "default fr",
    "d.j2": "",
    "d+fr.system_prompt.j2": "d fr",
  });
  const systems = (variants) => [..."abcd"].map((name) => prompts.renderSystem(name, {}, { variants }));
  assert.deepEqual(systems(["fr"]), ["a fr", "b fr", "default fr", "d fr"]);
  assert.deepEqual(systems([]), ["a", "b", "default", "default"]);
  assert.deepEqual(prompts.list(), ["a", "b/instructions", "c", "d"]);
});

test("every way to name a file finds its variant", () => {
  const tree = {
    "t.j2": `{% from "m" import m %}{{ m() }} {% include "p" %} {% include "_p.j2" %} {% include name %} {{ render("p") }} {% include ["no", "p"] %} {% include "policy.md" %}`,
    "_m.j2": "{% macro m() %}-{% endmacro %}",
    "_m+gpt-4.1.j2": "{% macro m() %}+{% endmacro %}",
    "_p.j2": "-",
    "_p+gpt-4.1.j2": "+",
    "policy.md": "-",
    "policy+gpt-4.1.md": "+",
  };
  const prompts = createPrompts(tree);
  assert.equal(prompts.render("t", { name: "p" }, { variants: ["gpt-4.1"] }), "+ + + + + + +");
  assert.equal(prompts.render("t", { name: "p" }), "- - - - - - -");
});

test("a prompt's variant does not take the place of a partial", () => {
  const tree = { "t.j2": '{% include "a" %}', "_a.j2": "partial", "a.j2": "", "a+fr.j2": "prompt" };
  assert.equal(render(tree, ["fr"]), "partial");
});

test("a variant is no name, and one with no plain file counts only when chosen", () => {
  const prompts = createPrompts({
    "t.j2": '{% include "extra" ignore missing %}',
    "t+fr.prompt.j2": "fr",
    "_extra+acme.j2": "extra",
    "promo.prompt+fr.j2": "promo",
  });
  assert.deepEqual([prompts.list(), prompts.has("t+fr"), prompts.has("promo")], [["t"], false, false]);
  assert.equal(prompts.render("promo", {}, { variants: ["fr"] }), "promo");
  assert.equal(prompts.render("t+fr.prompt.j2"), "fr");
  assert.deepEqual([prompts.render("t"), prompts.render("t", {}, { variants: ["acme"] })], ["", "extra"]);
  for (const name of ["promo", "t+fr"]) {
    assert.throws(() => prompts.render(name), { name: "PromptNotFoundError", message: /variants: \["fr"\]/ });
  }
});

test("a `+` can still be part of a name", () => {
  const tree = {
    "c.j2": "c",
    "c++.prompt.j2": "c++",
    "a+b.j2": '{% include "x+y.md" %}',
    "x+y.md": "xy",
    "x.md": "",
  };
  const prompts = createPrompts({ ...tree, "p+q/r.j2": "r" });
  assert.deepEqual(prompts.list(), ["a+b", "c", "c++", "p+q/r"]);
  assert.deepEqual([prompts.render("a+b"), prompts.render("c++")], ["xy", "c++"]);
  prompts.update({ "a.j2": "a" });
  assert.equal(prompts.has("a+b"), false);
  prompts.update({ "a.j2": null });
  assert.equal(prompts.render("a+b"), "xy");
});

test("a variant that is spelled with a dot does not lose its system prompt in silence", () => {
  const prompts = createPrompts({
    "t.j2": "",
    "t.system_prompt.j2": "S",
    "t.fr.prompt.j2": "",
    "t.v2.j2": "2",
  });
  assert.throws(() => prompts.renderMessages("t.fr"), /rename it to 't\.prompt\+fr\.jinja'/);
  assert.equal(prompts.renderMessages("t.v2").messages.length, 1);
});

test("two files of one variant clash", () => {
  const tree = { "t.j2": "plain", "t+fr.j2": "", "t.md+fr.j2": "" };
  assert.throws(() => render(tree, ["fr"]), /have the same name/);
  assert.equal(render(tree, []), "plain");
});

test("what is known of other files holds for the chosen ones", () => {
  const missing = createPrompts({ "t.j2": '{% include "p" %}', "_p+a.j2": "found" });
  assert.throws(() => missing.render("t"), /no partial is named 'p'/);
  assert.equal(missing.render("t", {}, { variants: ["a"] }), "found");

  const blocks = {
    "t.j2": '{% extends "l" %}{% block b %}B{% endblock %}',
    "_l.j2": "{% block b %}{% endblock %}",
  };
  const loop = '{% set n = 0 %}{% for i in [1] %}{% set n = i %}{% endfor %}{% include "p" %}';
  for (const [tree, call, message] of [
    [{ ...blocks, "_l+a.j2": "" }, "render", /it is never printed/],
    [{ "t.j2": loop, "_p.j2": "", "_p+a.j2": "{{ n }}" }, "render", /lasts for one round/],
    [
      { "t.j2": '{% include "p" %}', "_p.j2": "", "_p+a.j2": '{% role "system" %}S' },
      "renderSystem",
      /own system/,
    ],
  ]) {
    const prompts = createPrompts(tree);
    const before = prompts[call]("t");
    assert.throws(() => prompts[call]("t", {}, { variants: ["a"] }), message);
    assert.equal(prompts[call]("t"), before);
  }
});

test("a variant's header is laid over the plain file's, key by key", () => {
  const prompts = createPrompts({
    "t.j2": header("model: s\ntop: 1\ninputs:\n  a: { type: integer, default: 1 }\n  b: { default: 2 }"),
    "t+x.j2": header("top: 2\ninputs:\n  b: { default: 3 }", "{{ a }}{{ b }}"),
    "t+y.j2": header("model: y"),
  });
  const options = { variants: ["x", "y"] };
  assert.equal(prompts.render("t", {}, options), "13");
  assert.deepEqual(prompts.renderMessages("t", {}, options).meta, { model: "s", top: 2 });
  assert.throws(() => prompts.render("t", { a: "no" }, options), {
    name: "PromptInputError",
    templatePath: "t.j2",
    line: 5,
  });
});

test("a schema carries over, unless the variant names its own", () => {
  const schema = (a) => ({ "~standard": { version: 1, validate: () => ({ value: { a } }) } });
  const prompts = createPrompts(
    {
      "t.j2": header("inputs: One"),
      "t+x.j2": header("inputs:\n  b: { default: b }", "{{ a }}{{ b }}"),
      "t+y.j2": header("inputs: Two", "{{ a }}"),
    },
    { schemas: { One: schema(1), Two: schema(2) } },
  );
  assert.deepEqual(
    ["x", "y"].map((variant) => prompts.render("t", {}, { variants: [variant] })),
    ["1b", "2"],
  );
});

test("a child's meta is laid over its parents', and a plain root keeps its own", () => {
  const tree = {
    "_top.j2": header("a: top\nb: top\nc: top"),
    "_layout.j2": header("b: layout\nc: layout", '{% extends "top" %}'),
    "t.j2": header("c: t", '{% extends "layout" %}'),
    "t+bare.j2": "",
    "t+same.j2": '{% extends "layout" %}',
    "computed.j2": header("c: t", "{% extends name %}"),
  };
  const meta = (trees, name, variants) =>
    createPrompts(trees).renderMessages(name, { name: "layout" }, { variants }).meta;
  for (const [name, variants] of [
    ["t", []],
    ["t", ["bare"]],
    ["t", ["same"]],
    ["computed", []],
  ]) {
    assert.deepEqual(meta(tree, name, variants), { a: "top", b: "layout", c: "t" });
  }
  assert.deepEqual(meta([{ "t.j2": "" }, tree], "t", []), {});
});

test("`extends` of a file's own name means the file that it hides, to any depth", () => {
  const adding = (text, name = '"t"') =>
    `{% extends ${name} %}{% block b %}{{ super() }} ${text}{% endblock %}`;
  const prompts = createPrompts([
    { "t.j2": adding("app"), "t+a.j2": adding("a", "name"), "t+b.j2": adding("b", '"./t"') },
    { "t.prompt.jinja": adding("middle") },
    { "t.j2": "{% block b %}base{% endblock %}" },
  ]).with({ t: adding("first") });
  assert.equal(prompts.render("t"), "base middle app first");
  assert.equal(
    prompts.with({ t: adding("second") }).render("t", { name: "t" }, { variants: ["a", "b"] }),
    "base middle app b a first second",
  );
  assert.throws(() => render({ "t.j2": adding("") }, []), /in a circle/);
});

test("a misnamed variant of a system prompt is an error where it is chosen", () => {
  const misnamed = ["t.system+fr.j2", "t_system+fr.j2", "t.system_prompt+fr.txt"];
  for (const path of misnamed) {
    for (const plain of [{}, { "t.system_prompt.j2": "plain" }]) {
      const prompts = createPrompts({ "t.j2": "", [path]: "fr", ...plain }, { defaultSystem: "plain" });
      assert.equal(prompts.renderSystem("t"), "plain");
      assert.throws(
        () => prompts.renderMessages("t", {}, { variants: ["fr"] }),
        /looks like a system prompt.*rename it to 't\.system_prompt\+fr\.jinja'/,
      );
      prompts.update({ "t.system_prompt+fr.j2": "right" });
      assert.equal(prompts.renderSystem("t", {}, { variants: ["fr"] }), "right");
    }
  }
});

test("the variant of a prompt that only looks like a system prompt is no error", () => {
  const tree = { "t.j2": "", "t.system_prompt.j2": "own", "t.system.j2": "", "t.system+fr.j2": "" };
  assert.equal(createPrompts(tree).renderSystem("t", {}, { variants: ["fr"] }), "own");
});

test("a file that extends a variant has that variant's declarations", () => {
  const inputs = (text, body) => header(`inputs:\n  language: ${text}`, body);
  const child = '{% extends "t" %}{% block b %}{{ super() }}, {{ language }}{% endblock %}';
  const body = "{% block b %}{{ language }}{% endblock %}";
  for (const plain of ["{ default: English }", "string"]) {
    const tree = { "t.j2": inputs(plain, body), "t+fr.j2": inputs("{ default: French }", body) };
    const tenant = createPrompts({ ...tree, "t+acme.j2": child }).with({ t: child });
    assert.equal(tenant.render("t", {}, { variants: ["fr"] }), "French, French");
    assert.equal(tenant.render("t", {}, { variants: ["acme", "fr"] }), "French, French, French");
    assert.equal(tenant.render("t", { language: "Dutch" }), "Dutch, Dutch");
    const own = tenant.with({ t: inputs("{ default: Welsh }", child) });
    assert.equal(own.render("t", {}, { variants: ["fr"] }), "Welsh, Welsh, Welsh");
  }
});

test("a name that ends like a source file is a prompt of its own", () => {
  const tree = { "review.prompt.j2": "", "review.system_prompt.j2": "S", "review.ts.prompt.j2": "" };
  assert.equal(createPrompts(tree).renderSystem("review.ts"), "You are a helpful assistant.");
});
