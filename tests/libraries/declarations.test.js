// Nested declarations and dates, on values that only JavaScript has.

import assert from "node:assert/strict";
import { test } from "node:test";

import dayjs from "dayjs";
import { DateTime } from "luxon";
import mongoose from "mongoose";

import { createPrompts, PromptInputError, PromptLimitError } from "../../pkg/index.js";

const render = (declared, body, x, options) =>
  createPrompts({ "t.j2": `---\ninputs:\n  x: ${declared}\n---\n${body}` }, options).render("t", { x });

/** What a filter is given for an expression. */
function received(declared, x, expression = "x") {
  let seen;
  render(declared, `{{ ${expression} | take }}`, x, { filters: { take: (value) => ((seen = value), "") } });
  return seen;
}

const WITH_PLAN = "{ properties: { name: string, plan: { default: free } } }";

class User {
  #name = "Bo";
  hash = "SECRET";
  get name() {
    return this.#name;
  }
  greet() {
    return `Hi ${this.#name}`;
  }
  toJSON() {
    return { name: this.#name };
  }
}

test("what nothing changes is the caller's own object", () => {
  const [user, date, tags] = [new User(), new Date(), new Set(["a"])];
  const list = [{ user, date, tags }];
  const declared =
    "{ items: { properties: { user: { properties: { name: string } }, date: date, tags: string[], no: { optional: true } } } }";
  assert.equal(received(declared, list), list);
  const mixed = [{ name: "Al", plan: "pro" }, Object.freeze({ name: "Bo", user })];
  const seen = received(`{ items: ${WITH_PLAN} }`, mixed);
  assert.equal(seen[0], mixed[0]);
  assert.deepEqual(seen[1], { name: "Bo", user, plan: "free" });
  assert.equal(seen[1].user, user);
});

test("an instance that gets a default keeps its getters, its methods and what its toJSON hides", () => {
  const user = Object.freeze(new User());
  assert.equal(
    render(WITH_PLAN, "{{ x.name }} {{ x.plan }} {{ x.greet() }} {{ x }}", user),
    'Bo free Hi Bo {"name":"Bo"}',
  );
  assert.ok(received(WITH_PLAN, user) instanceof User);

  const schema = new mongoose.Schema(
    { name: String, hash: String },
    { toJSON: { transform: (_, { name }) => ({ name }) } },
  );
  const document = new (mongoose.model("Declared", schema))({ name: "Bo", hash: "SECRET" });
  assert.equal(render(WITH_PLAN, "{{ x.plan }} {{ x }}", document), 'free {"name":"Bo"}');
});

test("a Map gets a default as a Map", () => {
  const map = new Map([["name", "Bo"]]);
  assert.deepEqual(received(WITH_PLAN, map), new Map([...map, ["plan", "free"]]));
  assert.equal(map.size, 1);
});

test("an iterator keeps its items, for the template and for a filter", () => {
  assert.equal(render("string[]", "{{ x | join }}{{ x | join }}", ["a", "b"].values()), "abab");
  assert.deepEqual([...received("{ properties: { a: string[] } }", { a: ["a"].values() }).a], ["a"]);
});

test("a date reaches a filter as a Date, at any depth", () => {
  const iso = "2027-03-04T23:30:00.000Z";
  for (const given of [
    iso,
    "2027-03-05T00:30+01:00",
    new Date(iso),
    dayjs(iso),
    DateTime.fromISO(iso, { zone: "Asia/Tokyo" }),
  ]) {
    assert.deepEqual(received("date", given), new Date(iso));
    assert.deepEqual(received("date[][]", [[given]]), [[new Date(iso)]]);
    assert.deepEqual(received("{ properties: { at: date } }", { at: given }), { at: new Date(iso) });
    assert.deepEqual(received("date[]", [given], "x | sort | first"), new Date(iso));
  }
  assert.deepEqual(received("{ type: date, default: 2027-03-04 }"), new Date("2027-03-04"));
});

test("a declared day with no time is the same day in every zone", () => {
  const body = '{{ x.at | date(timezone="America/New_York") }}';
  assert.equal(render("{ properties: { at: date } }", body, { at: "2027-03-04" }), "2027-03-04");
  assert.equal(render("{ properties: { at: date } }", body, { at: "2027-03-04T00:00Z" }), "2027-03-03");
});

test("an invalid dayjs or Luxon value does not print", () => {
  for (const x of [dayjs("x"), DateTime.fromISO("x")]) {
    assert.throws(() => render("{}", "{{ x }}", x), /got an invalid date/);
  }
});

test("a Map's number of entries is not its declared `size`", () => {
  assert.equal(render("{ properties: { size: { default: 9 } } }", "{{ x.size }}", new Map([["a", 1]])), "9");
});

test("what is no date is refused by its path", () => {
  for (const given of [
    "03/04/2027",
    "2027-02-30",
    1804203000000,
    new Date(NaN),
    dayjs("x"),
    {},
    Promise.resolve(),
  ]) {
    assert.throws(
      () => render("date[]", "", [given]),
      (error) =>
        error instanceof PromptInputError &&
        error.message.includes("`x[0]`") &&
        !/03\/04|02-30|18042/.test(error.message),
    );
  }
});

test("a getter that throws is named by its path", () => {
  const cause = new Error("no");
  const item = {
    get name() {
      throw cause;
    },
  };
  assert.throws(() => render(`{ items: ${WITH_PLAN} }`, "", [item]), {
    message: /`x\[0\]\.name`: threw/,
    cause,
  });
});

test("validating counts against `steps`", () => {
  const [x, options] = [Array(1000).fill("a"), { limits: { steps: 500 } }];
  assert.equal(render("array", "ok", x, options), "ok");
  assert.throws(() => render("string[]", "ok", x, options), PromptLimitError);
});
