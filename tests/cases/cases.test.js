import assert from "node:assert/strict";
import { test } from "node:test";

import * as api from "promptree";

import { loadCases } from "./load.js";
import { runCases } from "./run.js";

const cases = loadCases();
const topicOf = ({ name }) => name.split(":")[0];

for (const topic of new Set(cases.map(topicOf))) {
  const ofTopic = cases.filter((one) => topicOf(one) === topic);
  test(`${topic} (${ofTopic.length} cases)`, () => assert.deepEqual(runCases(api, ofTopic), []));
}

test("the runner reports a wrong text, a wrong error and a case that expects nothing", () => {
  const failing = cases.find((one) => one.error?.line === 1);
  const wrong = [
    { name: "text", template: "a", gives: "b" },
    { ...failing, name: "field", error: { ...failing.error, line: 2 } },
    { ...failing, name: "message", error: { ...failing.error, message: failing.error.message.slice(0, 1) } },
    { name: "nothing", template: "a" },
  ];
  assert.deepEqual(
    runCases(api, wrong).map(({ name }) => name),
    ["text", "field", "message", "nothing"],
  );
});
