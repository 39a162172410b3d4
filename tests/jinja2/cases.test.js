// Each line of cases/*.jsonl is a template and what Python makes of it. To add one, write `["{{ 1 }}"]` and run record.py.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { withPromptree, withPython } from "./render.js";

const folder = new URL("cases/", import.meta.url);

for (const file of readdirSync(folder)) {
  const lines = readFileSync(new URL(file, folder), "utf8").trimEnd().split("\n");
  const cases = lines.map((line) => JSON.parse(line));
  const templates = cases.map(([template]) => template);
  const assertRecorded = (results) =>
    cases.forEach((recorded, index) => assert.deepEqual([templates[index], results[index]], recorded));

  test(`${file} renders as recorded`, () =>
    assertRecorded(templates.map((template) => withPromptree(template))));
  test(`${file} records what Python renders`, () => assertRecorded(withPython(templates)));
}
