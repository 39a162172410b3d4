import { writeFileSync } from "node:fs";
import * as promptree from "promptree";
import { test } from "vitest";
import { runSuite } from "./suite.js";

test("writes the suite's report", { timeout: 180_000 }, () => {
  writeFileSync(process.env.REPORT, JSON.stringify(runSuite(promptree)));
});
