// ISO text in examples, where a real library's schema wants a Date.

import assert from "node:assert/strict";
import { test } from "node:test";

import { type } from "arktype";
import * as v from "valibot";
import { z } from "zod";
import { z as z3 } from "zod/v3";

import { createPrompts } from "../../pkg/index.js";
import { check } from "../../pkg/tools.js";

// A time with no offset must not depend on this.
process.env.TZ = "Asia/Tokyo";

const TEXT = "2027-01-02T03:04";
const DATE = new Date("2027-01-02T03:04:00Z");

/** What the template gets for an example's value, or else the schema's issues. */
function received(schema, value) {
  let seen;
  const prompts = createPrompts(
    { "a.j2": "---\ninputs:\n  x: X\n---\n{{ x | spy }}" },
    { schemas: { X: schema }, filters: { spy: (given) => ((seen = given), "") } },
  );
  const failure = check(prompts, { examples: { a: { one: { x: value } } } }).find(
    ({ code }) => code === "failing-example",
  );
  return failure ? failure.suggestion : seen;
}

const zodKit = (z) => ({
  ...z,
  instance: () => z.instanceof(Date),
  tagged: (members) => z.discriminatedUnion("kind", members),
  after: (date) => z.date().min(date),
  ordered: (object) => object.refine(({ from, to }) => from < to, "out of order"),
});

const KITS = {
  "Zod 4": zodKit(z),
  "Zod 3": zodKit(z3),
  Valibot: {
    ...v,
    instance: () => v.instance(Date),
    tagged: (members) => v.variant("kind", members),
    after: (date) => v.pipe(v.date(), v.minValue(date)),
    ordered: (object) =>
      v.pipe(
        object,
        v.check(({ from, to }) => from < to, "out of order"),
      ),
  },
  ArkType: {
    date: () => type("Date"),
    string: () => type("string"),
    number: () => type("number"),
    literal: (value) => type.unit(value),
    object: (fields) => type(fields),
    array: (item) => item.array(),
    union: (members) => type.or(...members),
    instance: () => type.instanceOf(Date),
    tagged: (members) => type.or(...members),
    after: (date) => type("Date").atOrAfter(date),
    ordered: (object) =>
      object.narrow(({ from, to }, context) => from < to || context.mustBe("out of order")),
  },
};

for (const [library, kit] of Object.entries(KITS)) {
  const { date, string, number, literal, object, array, union, instance, tagged, after, ordered } = kit;

  test(`${library}: text becomes a Date, in UTC, only where text is refused`, () => {
    for (const schema of [date(), instance(), union([date(), number()]), union([date(), literal("never")])])
      assert.deepEqual(received(schema, TEXT), DATE);
    for (const schema of [string(), union([date(), string()])]) assert.equal(received(schema, TEXT), TEXT);
  });

  test(`${library}: each member of a union gets its own form`, () => {
    const members = [
      object({ kind: literal("a"), d: date(), note: string() }),
      object({ kind: literal("b"), d: string(), note: date() }),
    ];
    const pair = (date) => [
      { kind: "a", d: date, note: TEXT },
      { kind: "b", d: TEXT, note: date },
    ];
    for (const item of [tagged(members), union(members)])
      assert.deepEqual(received(array(item), pair(TEXT)), pair(DATE));
  });

  test(`${library}: a union may hold a long list`, () => {
    const rows = (due) => Array.from({ length: 40 }, () => ({ due, label: TEXT }));
    const schema = union([array(object({ due: date(), label: string() })), array(number())]);
    assert.deepEqual(received(schema, rows(TEXT)), rows(DATE));
  });

  test(`${library}: an example that fails gets the issue that the app would`, () => {
    const issueOf = (schema, value) => schema["~standard"].validate(value).issues[0].message;
    const late = after(new Date("2030-01-01"));
    assert.equal(received(date(), "2027-02-30"), issueOf(date(), "2027-02-30"));
    assert.equal(received(number(), TEXT), issueOf(number(), TEXT));
    assert.equal(received(late, TEXT), issueOf(late, DATE));
    const span = ordered(object({ from: date(), to: date() }));
    assert.match(received(span, { from: "2028-01-01", to: TEXT }), /out of order/);
  });
}

test("a Zod date that refuses no text still gets its Date", () => {
  for (const schema of [z.date().catch(new Date(0)), z.coerce.date()])
    assert.deepEqual(received(schema, TEXT), DATE);
});

test("a schema whose issues have no path is enough", () => {
  const validate = (value) =>
    value.at instanceof Date && typeof value.id === "string" ? { value } : { issues: [{ message: "no" }] };
  const schema = { "~standard": { version: 1, vendor: "own", validate } };
  assert.deepEqual(received(schema, { id: TEXT, at: TEXT }), { id: TEXT, at: DATE });
});

test("a prompt and its system prompt each have their schema", () => {
  const prompts = createPrompts(
    {
      "a.prompt.j2": "---\ninputs: Task\n---\n{{ due }}",
      "a.system_prompt.j2": "---\ninputs: Clock\n---\n{{ now }}",
    },
    { schemas: { Task: z3.object({ due: z3.date() }), Clock: v.object({ now: v.date() }) } },
  );
  assert.deepEqual(check(prompts, { examples: { a: { one: { due: TEXT, now: TEXT } } } }), []);
});
