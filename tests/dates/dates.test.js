// The `date` filter with real Dates and the real `Intl`. tests/cases/dates.json has what needs neither.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { createPrompts } from "../../pkg/index.js";
import { check, inspect, sampleInputs } from "../../pkg/tools.js";

const { format, rows } = JSON.parse(readFileSync(new URL("recorded.json", import.meta.url), "utf8"));

const open = (template, options) => createPrompts({ "t.j2": template }, options);
const render = (template, inputs, options) => open(template, options).render("t", inputs);
const formatter = open("{{ at | date(format, zone) }}");
const date = (at, format, zone = null) => formatter.render("t", { at, format, zone });

for (const machineZone of ["UTC", "America/Los_Angeles", "Pacific/Kiritimati"]) {
  test(`it prints what GNU date does, on a machine in ${machineZone}`, () => {
    process.env.TZ = machineZone;
    for (const { instant, zone, printed } of rows) {
      assert.equal(date(new Date(instant), format, zone), printed, `${instant} in ${zone}`);
      assert.equal(date(instant, format, zone), printed, `${instant} in ${zone}`);
    }
    assert.equal(date("2027-03-04T09:30", "%F %R %Z"), "2027-03-04 09:30 UTC");
  });
}

test("its calendar is JavaScript's, for any Date", () => {
  const agrees = (at) => {
    const fields = [at.getUTCFullYear(), at.getUTCMonth() + 1, at.getUTCDate(), at.getUTCDay()];
    assert.equal(date(at, "%-Y %-m %-d %w %T.%LZ"), `${fields.join(" ")} ${at.toISOString().split("T")[1]}`);
  };
  fc.assert(fc.property(fc.date({ noInvalidDate: true }), agrees), { seed: 1, numRuns: 500 });
});

test("a day stays that day where the clocks change near midnight", () => {
  assert.equal(date("2018-11-04", "%F %R", "America/Sao_Paulo"), "2018-11-04 00:00");
  assert.equal(date("2024-04-07", "%F %R %z", "Australia/Sydney"), "2024-04-07 00:00 +1100");
});

test("an abbreviation that only some runtimes know is an unknown zone", () => {
  for (const zone of ["BST", "pst", "IST", "CEST", "", "+5", "−05:00"])
    assert.throws(() => date(new Date(0), "%R", zone), /time zone is unknown/, zone);
  assert.equal(date(new Date(0), "%R", "CET"), "01:00");
  assert.equal(date(new Date(0), "%R", "asia/tokyo"), "09:00");
});

test("a named zone makes one formatter, and UTC and an offset make none", (t) => {
  const { mock } = t.mock.method(Intl, "DateTimeFormat");
  for (const zone of [null, "UTC", "+05:30"]) date(new Date(0), "%R", zone);
  assert.equal(mock.callCount(), 0);
  for (const zone of ["Africa/Cairo", "africa/cairo"]) assert.equal(date(new Date(0), "%R", zone), "02:00");
  assert.equal(mock.callCount(), 1);
});

test("your own filter of that name wins", () => {
  const filters = { date: (at) => `day ${at.getUTCDate()}` };
  const template = '{{ at | date }} {{ [at] | map("date") | join }}';
  assert.equal(render(template, { at: new Date(0) }, { filters }), "day 1 day 1");
});

test("a Date's method gets a hint", () => {
  for (const method of ["toLocaleDateString", "getFullYear", "toISOString", "strftime"]) {
    const call = `{{ at.${method}() }}`;
    assert.throws(() => render(call, { at: new Date(0) }), /use the `date` filter/);
    const findings = check(open(`---\ninputs:\n  at: date\n---\n${call}`));
    assert.equal(findings.length, 1);
    assert.match(JSON.stringify(findings[0]), /use the `date` filter/);
  }
});

test("check finds a format or a zone that is written wrongly", () => {
  const found = (options) => check(open(`{{ at | date(${options}) }}`)).map(({ message }) => message);
  assert.match(found('"YYYY"').join(), /no directive/);
  assert.match(found('format="%Q"').join(), /unknown directive/);
  assert.match(found('"%F", "Europe/Berln"').join(), /time zone is unknown/);
  for (const options of ['"%F", timezone="Europe/Berlin"', "format, zone", "none, none"])
    assert.deepEqual(found(options), []);
});

test("a day that is declared a date is still that day in every zone", () => {
  const template = '---\ninputs:\n  due: date\n---\n{{ due | date(timezone="America/New_York") }}';
  assert.equal(render(template, { due: "2027-03-04" }), "2027-03-04");
});

test("the sample of an input that goes to `date` renders", () => {
  const prompts = open("{{ due | date }}");
  const { inputs } = inspect(prompts, "t");
  assert.equal(inputs.fields.due.type, "date");
  assert.match(prompts.render("t", sampleInputs(inputs)), /^\d{4}-\d\d-\d\d$/);
});

test("`string` makes a Date text like any other", () => {
  const prompts = createPrompts({
    "t.j2": '{{ due == "1970-01-01" }} {{ due | string == "1970-01-01" }} {{ due | string }}',
  });
  assert.equal(prompts.render("t", { due: new Date(0) }), "true false 1970-01-01T00:00:00.000Z");
});

test("Dates are in the order of their instants, whatever their years", () => {
  const date = fc.date({ noInvalidDate: true });
  const prompts = open("{{ a < b }} {{ a < b | string }} {{ [a, b] | max == b }}");
  const agrees = (a, b) => assert.equal(prompts.render("t", { a, b }), `${a < b} ${a < b} ${a <= b}`);
  fc.assert(fc.property(date, date, agrees), { seed: 1, examples: [[new Date(0), new Date(8.64e15)]] });
});
