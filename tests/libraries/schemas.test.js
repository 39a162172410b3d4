// The option `schemas`, and schemas as values, with the real libraries.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import * as v from "valibot";
import { z } from "zod";
import * as mini from "zod/mini";

import { createPrompts, PromptInputError } from "../../pkg/index.js";

const declaring = (inputs, body = "") => `---\ninputs: ${inputs}\n---\n${body}`;
const render = (template, inputs, options) =>
  createPrompts({ "t.j2": template }, options).render("t", inputs);
const handmade = (validate) => ({ "~standard": { version: 1, vendor: "test", validate } });

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  assert.fail("it did not throw");
}

const bareValibot = v.object({
  name: v.pipe(v.string(), v.trim()),
  plan: v.optional(v.string(), "free"),
  scores: v.optional(v.record(v.string(), v.array(v.object({ points: v.number() })))),
});
const CUSTOMERS = {
  Zod: z.object({
    name: z.string().trim(),
    plan: z.string().default("free"),
    scores: z.record(z.string(), z.array(z.object({ points: z.number() }))).optional(),
  }),
  "Zod Mini": mini.object({
    name: mini.string().check(mini.trim()),
    plan: mini._default(mini.string(), "free"),
    scores: mini.optional(mini.record(mini.string(), mini.array(mini.object({ points: mini.number() })))),
  }),
  Valibot: toStandardJsonSchema(bareValibot),
  "bare Valibot": bareValibot,
  ArkType: type({
    name: "string.trim",
    plan: "string = 'free'",
    "scores?": { "[string]": type({ points: "number" }).array() },
  }),
};

for (const [library, Customer] of Object.entries(CUSTOMERS)) {
  const options = { schemas: { Customer } };

  test(`${library}: a template sees the output, for all inputs, one, or a part of one`, () => {
    const bo = Object.freeze({ name: " Bo " });
    for (const [declared, path, inputs] of [
      ["Customer", "", bo],
      ["{ c: Customer }", "c.", { c: bo }],
      ["{ c: Customer[] }", "c[0].", { c: [bo] }],
      ["{ c: { items: { properties: { by: Customer } } } }", "c[0].by.", { c: [{ by: bo }] }],
    ]) {
      assert.equal(
        render(declaring(declared, `{{ ${path}name }} {{ ${path}plan }}`), inputs, options),
        "Bo free",
      );
    }
  });

  test(`${library}: a failure has the path and the issues, and none of the data`, () => {
    const scores = { alice: [{ points: 1 }, { points: "SECRET" }] };
    const error = failureOf(() =>
      render(declaring("{ c: Customer[] }"), { c: [{ name: "Bo", scores }] }, options),
    );
    assert.ok(error instanceof PromptInputError);
    assert.match(
      error.message,
      /the input `c\[0\]\.scores\[…\]\[1\]\.points` does not fit the schema `Customer`/,
    );
    assert.doesNotMatch(error.message, /alice|SECRET/);
    assert.equal(typeof error.cause[0].message, "string");
    assert.throws(
      () => render(declaring("Customer"), {}, options),
      /`name` is required by the schema `Customer`/,
    );
    assert.throws(() => render(declaring("{ c: Customer }"), {}, options), /`c` is required by the schema/);
  });

  test(`${library}: an object in place of a name gives its getters, under the added inputs`, () => {
    class Reply {
      #name = " Bo ";
      get name() {
        return this.#name;
      }
    }
    const prompts = createPrompts({ "reply.j2": declaring("Customer", "{{ name }} {{ plan }}") }, options);
    assert.equal(prompts.render(new Reply()), "Bo free");
    assert.equal(prompts.render(new Reply(), { plan: "pro" }), "Bo pro");
    assert.equal(prompts.render({ promptName: "reply", name: "Al" }, { name: " Cy" }), "Cy free");
    assert.equal(prompts.render("reply", new Map([["name", "Di "]])), "Di free");
  });
}

const Price = z.number().transform((cents) => cents / 100);
const Order = z.object({ price: Price, unit: z.string().default("EUR") });
const schemas = {
  Price,
  Order,
  Strict: z.strictObject({ name: z.string() }),
  Shop: z.object({ shop: z.string() }),
};

test("every sort of partial sees the output and the globals, and not what was stripped", () => {
  const shown = "{{ price }} {{ unit }} {{ brand }} {{ extra is defined }};";
  const tree = {
    "t.j2": declaring(
      "Order",
      '{% extends "_layout" %}{% block b %}{% import "_macros" as m with context %}' +
        `${shown}{% include "_part" %}{{ render("_part") }}{{ m.show() }}{% endblock %}`,
    ),
    "_layout.j2": `${shown}{% block b %}{% endblock %}`,
    "_part.j2": shown,
    "_macros.j2": `{% macro show() %}${shown}{% endmacro %}`,
  };
  const prompts = createPrompts(tree, { schemas, globals: { brand: "Acme" } });
  assert.equal(prompts.render("t", { price: 250, extra: 1 }), "2.5 EUR Acme false;".repeat(5));
});

test("the system prompt and the language get what the caller gave", () => {
  const tree = {
    "a.prompt.j2": declaring("Order", "{{ price }} {{ system_prompt_language_preference() }}"),
    "a.system_prompt.j2": "{{ shop }} {{ price }}",
    "b.prompt.j2": declaring("Order", "{{ price }}"),
    "b.system_prompt.j2": declaring("Order", "{{ price }}"),
    "c.prompt.j2": declaring("Order", "{{ price }}"),
  };
  const prompts = createPrompts(tree, { schemas, defaultSystem: ({ inputs }) => inputs.shop });
  const inputs = { price: 250, shop: "Acme", requestedLanguageKey: "es" };
  const texts = (name) => prompts.renderMessages(name, inputs).messages.map(({ content }) => content[0].text);
  assert.deepEqual(texts("a"), ["Acme 250", "2.5 Respond in Spanish."]);
  assert.deepEqual(texts("b"), ["2.5", "2.5"]);
  assert.deepEqual(texts("c"), ["Acme\n\nRespond in Spanish.", "2.5"]);
});

test("no schema runs on its own output when prompts use each other", () => {
  const forms = ["Order", "{ price: Price }"];
  for (const outer of forms) {
    for (const inner of forms) {
      for (const use of ['{% include "inner" %}', '{{ render("inner") }}', '{% extends "inner" %}']) {
        const tree = { "t.j2": declaring(outer, use), "inner.j2": declaring(inner, "{{ price }}") };
        assert.equal(
          createPrompts(tree, { schemas }).render("t", { price: 250 }),
          "2.5",
          outer + inner + use,
        );
      }
    }
  }
  const tree = {
    "t.j2": declaring(
      "{ orders: Order[] }",
      '{% for o in orders %}{{ render("card", order=o) }}{% endfor %}',
    ),
    "card.j2": declaring("{ order: Order }", "{{ order.price }}"),
    "each.j2":
      '{% for price in [100, 1] %}{% include "price" %} {{ render("order", price=price) }} {% endfor %}{{ unit }}',
    "price.j2": declaring("{ price: Price }", "{{ price }}"),
    "order.j2": declaring("Order", "{{ price }}{{ unit }}"),
  };
  const prompts = createPrompts(tree, { schemas });
  assert.equal(prompts.render("t", { orders: [{ price: 250 }] }), "2.5");
  assert.equal(prompts.render("each", { unit: "$" }), "1 1$ 0.01 0.01$ $");
});

test("a prompt and its layout each have their own schema", () => {
  const tree = {
    "t.j2": declaring("Order", '{% extends "layout" %}{% block b %}{{ price }}{% endblock %}'),
    "layout.j2": declaring("Shop", "{{ shop }} {% block b %}{% endblock %}"),
  };
  assert.equal(createPrompts(tree, { schemas }).render("t", { price: 250, shop: "Acme" }), "Acme 2.5");
});

test("a strict schema is not shown `promptName`, and a stray key is data", () => {
  const prompts = createPrompts({ "t.j2": declaring("Strict", "{{ name }}") }, { schemas });
  assert.equal(prompts.render({ promptName: "t", name: "Bo" }), "Bo");
  assert.throws(
    () => prompts.render("t", { name: "Bo", stray: 1 }),
    /the inputs do not fit the schema `Strict`/,
  );
  const Strict = v.strictObject({});
  assert.throws(
    () => render(declaring("Strict"), { stray: 1 }, { schemas: { Strict } }),
    /`\[…\]` does not fit/,
  );
});

test("an absent input goes to the header's default, or else to the schema", () => {
  const options = { schemas: { Price, Tone: z.string().default("calm"), Maybe: z.string().nullable() } };
  const declared =
    "{ a: { type: Price, default: 50 }, b: { type: Price, optional: true }, c: Tone, d: Maybe }";
  assert.equal(
    render(declaring(declared, "{{ [a, b, c, d] }}"), { d: null }, options),
    '[0.5,null,"calm",null]',
  );
});

test("what a schema throws is only the cause", () => {
  const thrown = new Error("SECRET");
  const raise = () => {
    throw thrown;
  };
  for (const S of [handmade(raise), z.any().transform(raise), v.pipe(v.any(), v.transform(raise))]) {
    const error = failureOf(() => render(declaring("S"), {}, { schemas: { S } }));
    assert.match(error.message, /the schema `S` threw/);
    assert.doesNotMatch(error.message, /SECRET/);
    assert.equal(error.cause, thrown);
  }
});

test("an async schema is an error, and leaves no rejection unhandled", async () => {
  for (const S of [
    handmade(() => Promise.reject(new Error("late"))),
    z.any().refine(async () => true),
    v.objectAsync({}),
  ]) {
    assert.throws(() => render(declaring("S"), {}, { schemas: { S } }), /the schema `S` is async/);
  }
  await setImmediate();
});

test("a schema for all inputs must give an object", () => {
  const S = z.any().transform(() => [1]);
  assert.throws(
    () => render(declaring("S"), {}, { schemas: { S } }),
    /gave a list, but the inputs must be an object/,
  );
});

test("an unknown name suggests the near one", () => {
  for (const declared of ["Ordr", "{ o: Ordr }", "{ o: Ordr[] }", "{ o: { properties: { p: Ordr } } }"]) {
    assert.throws(() => render(declaring(declared), {}, { schemas }), /did you mean `Order`\?/);
  }
});

test("a bad option is refused at once", () => {
  for (const S of [undefined, null, "x", {}, () => {}, { type: "object" }, { "~standard": {} }]) {
    assert.throws(() => createPrompts({}, { schemas: { S } }), /The schema `S` must be a Standard Schema/);
  }
  assert.throws(() => createPrompts({}, { schemas: [Order] }), /`schemas` must be an object/);
  assert.throws(() => createPrompts({}, { schemas: { date: z.date() } }), /has the name of a type/);
});

for (const library of ["Zod", "Valibot", "ArkType"]) {
  test(`${library}: a schema is written as its JSON Schema`, () => {
    const schema = {
      Zod: z.object({ a: z.string() }),
      Valibot: toStandardJsonSchema(v.object({ a: v.string() })),
      ArkType: type({ a: "string" }),
    }[library];
    const json = schema["~standard"].jsonSchema.input({ target: "draft-2020-12" });
    const inputs = { schema, tools: [{ a: { b: { c: [schema] } } }], map: new Map([["s", schema]]) };
    for (const [expression, expected] of [
      ["schema", json],
      ["shared", json],
      ["[schema, {'s': shared}]", [json, { s: json }]],
      ["tools", [{ a: { b: { c: [json] } } }]],
      ["map", { s: json }],
      ["(schema if schema)", json],
    ]) {
      const options = { globals: { shared: schema } };
      assert.equal(render(`{{ ${expression} }}`, inputs, options), JSON.stringify(expected));
      assert.equal(
        render(`{{ ${expression} | tojson(2) }}`, inputs, options),
        JSON.stringify(expected, null, 2),
      );
      assert.deepEqual(
        JSON.parse(render(`{{ ${expression} | tojson }}`, inputs, { ...options, jinja2: true })),
        expected,
      );
    }
  });
}

test("a part that JSON Schema cannot describe is left open", () => {
  for (const s of [
    z.object({ at: z.date() }),
    toStandardJsonSchema(v.object({ at: v.date() })),
    type({ at: "Date" }),
  ]) {
    assert.deepEqual(JSON.parse(render("{{ s | tojson }}", { s })).properties, { at: {} });
  }
});

test("a schema with no JSON Schema says what to do", () => {
  for (const template of [
    "{{ s }}",
    "{{ s | tojson }}",
    "{{ all | tojson }}",
    "{{ s | pprint }}",
    "{{ s | items | list }}",
  ]) {
    const inputs = { s: bareValibot, all: [{ s: bareValibot }] };
    assert.throws(() => render(template, inputs), /offers no JSON Schema.*toStandardJsonSchema/);
  }
});

test("JSON Schema that is written already, and data with the key `~standard`, stay as they are", () => {
  for (const s of [z.toJSONSchema(CUSTOMERS.Zod, { target: "draft-7" }), { "~standard": { validate: 1 } }]) {
    assert.equal(render("{{ [s] | tojson }}", { s }), JSON.stringify([s]));
    assert.deepEqual(JSON.parse(render("{{ s | tojson(sort_keys=true) }}", { s })), { ...s });
  }
});

test("an ArkType schema can still be called", () => {
  const trim = type("string.trim");
  assert.equal(render('{{ " a " | trim2 }}{{ f(" b ") }}', { f: trim }, { filters: { trim2: trim } }), "ab");
});
