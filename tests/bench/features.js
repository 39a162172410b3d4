// Times each feature beside nunjucks, on a small and a large input: node tests/bench/features.js

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { installPackages } from "../../scripts/run.js";
import { flatten } from "./jobs/flat.js";
import { figure, print, printTable, times } from "./markdown.js";
import { interleave } from "./sampling.js";

installPackages(fileURLToPath(new URL(".", import.meta.url)));
const { FEATURES, inputsOf } = await import("./cases/features.js");

const ROWS = [2, 500];
const ROUNDS = 41;
const ROWS_IN_A_ROUND = 5000;

const textOf = (result) => result.messages?.[0].content ?? result;

async function measure(engines, rows) {
  const [inputs, calls] = [inputsOf(rows), ROWS_IN_A_ROUND / rows];
  assert.deepEqual(...engines.map((engine) => engine(inputs)));
  const [ours, theirs] = await interleave(engines, ROUNDS, async (engine) => {
    const start = performance.now();
    for (let call = 0; call < calls; call++) flatten(textOf(engine(inputs)));
    return ((performance.now() - start) * 1000) / calls;
  });
  return [figure(ours), times(theirs / ours)];
}

// Each feature has a process of its own, since all nunjucks templates share code that slows with each new shape of input.
const [, script, chosen] = process.argv;
if (chosen === undefined) {
  const lineOf = (name) => [name, ...JSON.parse(execFileSync(process.execPath, [script, name]))];
  print("## Features", "A ratio is nunjucks's time over promptree's.");
  printTable(
    ["Feature", ...ROWS.flatMap((rows) => [`${rows} rows, µs`, "Ratio"])],
    Object.keys(FEATURES).map(lineOf),
  );
} else {
  const [engines, cells] = [FEATURES[chosen](), []];
  for (const rows of ROWS) cells.push(...(await measure(engines, rows)));
  console.log(JSON.stringify(cells));
}
