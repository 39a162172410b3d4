const { writeFileSync } = require("node:fs");
const { test } = require("@jest/globals");
const promptree = require("promptree");
const { runSuite } = require("./suite.cjs");

test("writes the suite's report", () => {
  writeFileSync(process.env.REPORT, JSON.stringify(runSuite(promptree)));
}, 180_000);
