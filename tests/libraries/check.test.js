// `check` and `inspect` with the JSON Schemas that the real libraries write.

import assert from "node:assert/strict";
import { test } from "node:test";

import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { scope } from "arktype";
import * as v from "valibot";
import { z } from "zod";

import { createPrompts } from "../../pkg/index.js";
import { check, inspect, sampleInputs } from "../../pkg/tools.js";

const ZodReply = z.object({
  text: z.string(),
  get replies() {
    return z.array(ZodReply);
  },
});
const ValibotReply = v.object({ text: v.string(), replies: v.array(v.lazy(() => ValibotReply)) });

const TICKETS = {
  Zod: z.object({
    plan: z.enum(["free", "enterprise"]),
    tone: z.string().default("dry"),
    nick: z.string().optional(),
    team: z.string().nullable(),
    words: z.string().transform((text) => text.split(" ")),
    due: z.date().optional(),
    customer: z.intersection(z.object({ vip: z.boolean() }), z.object({ email: z.email() })),
    source: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("link"), url: z.string() }),
      z.object({ kind: z.literal("file"), path: z.string() }),
    ]),
    pair: z.tuple([z.string(), z.object({ n: z.number() })]).optional(),
    scores: z.record(z.string(), z.object({ n: z.number().min(10) })),
    reply: ZodReply,
  }),
  Valibot: toStandardJsonSchema(
    v.object({
      plan: v.picklist(["free", "enterprise"]),
      tone: v.optional(v.string(), "dry"),
      nick: v.optional(v.string()),
      team: v.nullable(v.string()),
      words: v.pipe(
        v.string(),
        v.transform((text) => text.split(" ")),
      ),
      due: v.optional(v.date()),
      customer: v.intersect([
        v.object({ vip: v.boolean() }),
        v.object({ email: v.pipe(v.string(), v.email()) }),
      ]),
      source: v.variant("kind", [
        v.object({ kind: v.literal("link"), url: v.string() }),
        v.object({ kind: v.literal("file"), path: v.string() }),
      ]),
      pair: v.optional(v.tuple([v.string(), v.object({ n: v.number() })])),
      scores: v.record(v.string(), v.object({ n: v.pipe(v.number(), v.minValue(10)) })),
      reply: ValibotReply,
    }),
  ),
  ArkType: scope({
    reply: { text: "string", replies: "reply[]" },
    ticket: {
      plan: "'free' | 'enterprise'",
      tone: "string = 'dry'",
      "nick?": "string",
      team: "string | null",
      words: ["string", "=>", (text) => text.split(" ")],
      "due?": "Date",
      customer: [{ vip: "boolean" }, "&", { email: "string.email" }],
      source: [{ kind: "'link'", url: "string" }, "|", { kind: "'file'", path: "string" }],
      "pair?": ["string", { n: "number" }],
      scores: { "[string]": { n: "number >= 10" } },
      reply: "reply",
    },
  }).export().ticket,
};

const SOUND = `{{ plan }} {{ tone }} {{ nick or team or "" }} {{ customer.vip }} {{ customer.email }} {{ brand }}
{% for word in words %}{{ word }}{% endfor %}{% if due %}{{ due | date }}{% endif %}
{% if source.kind == "link" %}{{ source.url }}{% else %}{{ source.path }}{% endif %}
{% if pair %}{{ pair[1].n }}{% endif %}{{ scores.any.n }}{% for k, score in scores.items() %}{{ score.n }}{% endfor %}
{% for r in reply.replies recursive %}{{ r.replies[0].text }}{{ loop(r.replies) }}{% endfor %}
{{ team == "a" }}{{ nick and nick == "a" }}{% for x in pair or [] %}{% endfor %}
{% if requestedLanguageKey %}{% endif %}{% set own = 1 %}{% include "p" %}`;

const FAULTS = {
  "{% if customer.isVip %}{% endif %}": "error unknown-field: did you mean `vip`?",
  "{% if custmer %}{% endif %}": "error unknown-field: did you mean `customer`?",
  "{{ source.urll }}": "error unknown-field: did you mean `url`?",
  "{{ reply.replies[0].replies[0].txet }}": "error unknown-field: did you mean `text`?",
  '{{ plan == "enterprize" }}': "error unknown-value: did you mean `enterprise`?",
  '{{ source.kind == "lnik" }}': "error unknown-value: did you mean `link`?",
  "{% for x in tone %}{% endfor %}":
    "error not-a-list: make it an array, or use `| lines`, `| split` or, for its characters, `| list`",
  "{{ nick }}": "warning unguarded-optional: put it inside `{% if nick %}`, or use `| default(…)`",
  "{% for x in pair %}{% endfor %}":
    "warning unguarded-optional: put it inside `{% if pair %}`, or use `| default(…)`",
  '{{ nick == "a" }}': "warning unguarded-optional: put it inside `{% if nick %}`, or use `| default(…)`",
  "{{ team }}": "warning unguarded-optional: put it inside `{% if team %}`, or use `| default(…)`",
};

const open = (Ticket, body, others) =>
  createPrompts(
    { "t.j2": `---\ninputs: Ticket\n---\n${body}`, ...others },
    { schemas: { Ticket }, globals: { brand: "A" } },
  );
const report = (prompts) =>
  check(prompts).map(({ severity, code, suggestion }) => `${severity} ${code}: ${suggestion}`);

for (const [library, Ticket] of Object.entries(TICKETS)) {
  test(`${library}: a sound template has no findings`, () => {
    assert.deepEqual(report(open(Ticket, SOUND, { "_p.j2": "{{ own }}" })), []);
  });

  for (const [body, expected] of Object.entries(FAULTS)) {
    test(`${library}: finds ${body}`, () => assert.deepEqual(report(open(Ticket, body)), [expected]));
  }

  test(`${library}: inspect has what the schema takes`, async () => {
    const { inputs } = inspect(open(Ticket, ""), "t");
    const { plan, tone, words, customer } = inputs.fields;
    assert.deepEqual(
      [inputs.schema, plan.enum.toSorted(), tone.required, words.type, customer.fields.vip.type],
      ["Ticket", ["enterprise", "free"], false, "string", "boolean"],
    );
    // A shape has no words for a tuple.
    const { pair, ...samples } = sampleInputs(inputs);
    assert.ok(pair && samples.due instanceof Date);
    assert.equal((await Ticket["~standard"].validate(samples)).issues, undefined);
  });
}

test("a schema's default is reported whole, and the samples still pass the schema", () => {
  const Ticket = z.object({
    tags: z.array(z.string()).default(["new"]),
    author: z.object({ name: z.string(), since: z.date() }).default({ name: "Sam", since: new Date(0) }),
  });
  const { inputs } = inspect(open(Ticket, ""), "t");
  assert.deepEqual([inputs.fields.tags.default, inputs.fields.author.default.name], [["new"], "Sam"]);
  assert.ok(Ticket.safeParse(sampleInputs(inputs)).success);
});

test("a loose object has any field, and a schema with no JSON Schema is not held against a template", () => {
  assert.deepEqual(report(open(z.looseObject({ a: z.string() }), "{{ b.c }}")), []);
  assert.deepEqual(report(open(v.object({ a: v.string() }), "{{ b.c }}")), []);
});

test("a schema for one input is converted once for all prompts", () => {
  let conversions = 0;
  const output = () => (conversions++, z.toJSONSchema(z.object({ vip: z.boolean() })));
  const Customer = { "~standard": { version: 1, validate: (value) => ({ value }), jsonSchema: { output } } };
  const prompt = "---\ninputs:\n  all: Customer[]\n---\n{{ all[0].isVip }}{{ other }}";
  const found = report(createPrompts({ "a.j2": prompt, "b.j2": prompt }, { schemas: { Customer } }));
  assert.deepEqual(found, Array(2).fill("error unknown-field: did you mean `vip`?"));
  assert.equal(conversions, 1);
});

test("a loop over an object's entries needs no guard for its optional fields", () => {
  const Ticket = z.object({ limits: z.object({ a: z.number(), b: z.number() }).partial() });
  assert.deepEqual(report(open(Ticket, "{% for key, value in limits.items() %}{{ value }}{% endfor %}")), []);
});

test("a schema for one input says whether it may be left out", () => {
  const schemas = { Plain: z.string(), Maybe: z.string().optional(), Filled: z.string().default("a") };
  const header = "---\ninputs: { a: Plain, b: Maybe, c: Filled, d: { properties: { e: Filled } } }\n---\n";
  const prompts = createPrompts({ "t.j2": `${header}{{ a }}{{ b }}{{ c }}{{ d.e }}` }, { schemas });
  const { a, b, c, d } = inspect(prompts, "t").inputs.fields;
  assert.deepEqual(
    [a, b, c, d.fields.e].map(({ required }) => required),
    [true, false, false, false],
  );
  assert.deepEqual(
    check(prompts).map(({ message }) => message),
    ["`b` is optional, but is printed with no guard"],
  );
});

test("a failing example shows the schema's issues", () => {
  const Ticket = z.object({ docs: z.array(z.string("no text")), n: z.number("no number") });
  const found = check(open(Ticket, ""), { examples: { t: { one: { docs: [1] } } } });
  assert.deepEqual(
    found.map(({ suggestion }) => suggestion),
    ["docs[0]: no text; n: no number"],
  );
});
