// An object in place of a name: what it is called, and its builders.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PromptError, PromptNotFoundError, createPrompts } from "promptree";

import { errorOf, open, reasonOf } from "./one-template.js";

const tree = { "base.j2": "base", "help_chat.j2": "chat", "tasks/sum.j2": "sum" };
const prompts = createPrompts(tree);
const text = (role, body) => ({ role, content: [{ type: "text", text: body }] });

test("promptName comes from the object, then from its class, and then the class's name counts", () => {
  class HelpChat {}
  class Named {
    static promptName = "Tasks::Sum";
  }
  class Computed {
    get promptName() {
      return "base";
    }
  }
  assert.equal(prompts.render(new HelpChat()), "chat");
  assert.equal(prompts.render(new Named()), "sum");
  assert.equal(prompts.render(new Computed()), "base");
  assert.equal(prompts.render(Object.assign(new Named(), { promptName: "base" })), "base");
  assert.equal(prompts.render(Object.assign(new HelpChat(), { promptName: "base" })), "base");
});

test("an inherited promptName holds, unless the subclass's own name is known too", () => {
  const parents = [
    class {
      static promptName = "base";
    },
    class {
      get promptName() {
        return "base";
      }
    },
  ];
  for (const Parent of parents) {
    assert.equal(prompts.render(new (class Other extends Parent {})()), "base");
    assert.equal(prompts.render(new (class Base extends Parent {})()), "base");
    assert.equal(
      reasonOf(() => prompts.render(new (class HelpChat extends Parent {})()), PromptError),
      "The class HelpChat inherits the promptName 'base', but the prompt 'help_chat' exists too; set `static promptName` on HelpChat to the one that it should use",
    );
    class HelpChat extends Parent {
      static promptName = "help_chat";
    }
    assert.equal(prompts.render(new HelpChat()), "chat", "the advice in that error works");
  }
});

test("a minified class never falls back, to a builder or to a default", () => {
  class e {
    buildPrompt = () => "built";
    buildSystemPrompt = () => "built";
  }
  for (const call of [prompts.render, prompts.renderSystem, prompts.renderMessages]) {
    assert.match(
      reasonOf(() => call(new e()), PromptError),
      /class e\b.*static promptName/,
    );
  }
});

test("a subclass does not take its parent's class name", () => {
  class HelpChat {}
  assert.match(
    reasonOf(() => prompts.render(new (class Other extends HelpChat {})()), PromptError),
    /static promptName/,
  );
});

test("added inputs win, and each method keeps its own `this`", () => {
  const object = {
    promptName: "t",
    a: 1,
    b: 1,
    own() {
      return this.a;
    },
  };
  const added = {
    a: 2,
    b: undefined,
    added() {
      return this.a;
    },
  };
  assert.equal(open("{{ a }} {{ b }} {{ own() }} {{ added() }}").render(object, added), "2 1 1 2");
});

class Coded {
  static promptName = "tasks/coded";
  topic = "{{ cats }}";
  buildPrompt() {
    return `About ${this.topic}`;
  }
  buildSystemPrompt() {
    return "Built";
  }
}

test("the builders come after templates and instructions, and before defaults", () => {
  const rows = createPrompts({ "tasks/_default.system_prompt.j2": "default" }, { defaultSystem: "option" });
  const both = () => [
    rows.render(new Coded()),
    rows.renderSystem(new Coded(), { requested_language_key: "es" }),
  ];
  assert.deepEqual(both(), ["About {{ cats }}", "Built"]);
  assert.deepEqual(rows.renderMessages(new Coded()).messages, [
    text("system", "Built"),
    text("user", "About {{ cats }}"),
  ]);
  rows.update({ "tasks/coded/instructions.j2": "instructions" });
  assert.deepEqual(both(), ["About {{ cats }}", "instructions"]);
  rows.update({ "tasks/coded.j2": "", "tasks/coded.system_prompt.j2": "" });
  assert.deepEqual(both(), ["", ""]);
});

test("a system role replaces buildSystemPrompt", () => {
  const object = { promptName: "t", buildSystemPrompt: () => assert.fail("called") };
  assert.deepEqual(open('{% role "system" %}s').renderMessages(object).messages, [text("system", "s")]);
});

test("a builder among the inputs is only an input", () => {
  errorOf(() => prompts.render("tasks/coded", new Coded()), PromptNotFoundError);
  assert.equal(prompts.renderSystem("base", new Coded()), "You are a helpful assistant.");
});

test("defaultSystem gets the name and the inputs, and is followed by the language", () => {
  const calls = [];
  const withDefault = createPrompts(tree, { defaultSystem: (context) => (calls.push(context), "mine") });
  const inputs = { requestedLanguageKey: "fr" };
  assert.equal(withDefault.renderSystem("Tasks::Sum", inputs), "mine\n\nRespond in French.");
  withDefault.renderSystem("base");
  withDefault.renderSystem({ promptName: "base", a: 1, b: 1 }, { b: 2 });
  assert.equal(calls[0].name, "tasks/sum");
  assert.equal(calls[0].inputs, inputs);
  assert.deepEqual(calls[1], { name: "base", inputs: {} });
  withDefault.renderSystem({ promptName: "base", a: 1, b: 1 }, new Map([["b", 2]]));
  for (const { inputs } of calls.slice(2)) assert.deepEqual([inputs.a, inputs.b], [1, 2]);
});

test("defaultSystem does not make the object's getters run", () => {
  const object = {
    promptName: "t",
    get unused() {
      throw new Error("read");
    },
  };
  assert.equal(open("", { defaultSystem: ({ inputs }) => inputs.a }).renderSystem(object, { a: "x" }), "x");
});

const builders = {
  buildPrompt: (build) => prompts.render({ promptName: "coded", buildPrompt: build }),
  buildSystemPrompt: (build) => prompts.renderSystem({ promptName: "coded", buildSystemPrompt: build }),
  defaultSystem: (build) => open("", { defaultSystem: build }).renderSystem("t"),
};
for (const [name, renderWith] of Object.entries(builders)) {
  test(`${name} must return a string`, () => {
    assert.equal(
      renderWith(() => "a\ud83d"),
      "a\ufffd",
    );
    for (const value of [undefined, null, 1, ["a"], new Date(0)]) {
      assert.equal(
        reasonOf(() => renderWith(() => value), PromptError),
        `\`${name}\` must return a string`,
      );
    }
    assert.match(
      reasonOf(() => renderWith(async () => "a"), PromptError),
      new RegExp(`${name}.*Promise`),
    );
    const thrown = new Error("no");
    assert.equal(
      errorOf(
        () =>
          renderWith(() => {
            throw thrown;
          }),
        PromptError,
      ).cause,
      thrown,
    );
  });
}

test("`instructions` at the top of a root does not give way to the default system prompt", () => {
  const prompts = createPrompts({ "instructions.txt.jinja": "Be a lawyer." });
  assert.throws(() => prompts.renderSystem("instructions"), /instructions\.system_prompt\.jinja/);
  assert.equal(prompts.render("instructions"), "Be a lawyer.");
});
