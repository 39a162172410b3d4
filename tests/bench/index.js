// Measures the built package beside other template engines, and prints the figures as Markdown.

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { StepError, installPackages, script } from "../../scripts/run.js";
import { CASES } from "./cases/index.js";
import { ENGINES } from "./engines/index.js";
import { printGoals } from "./goals.js";
import { print } from "./markdown.js";
import { RUNTIMES } from "./runtimes/index.js";
import { first } from "./sections/first.js";
import { importTime } from "./sections/import.js";
import { memory } from "./sections/memory.js";
import { runaways } from "./sections/runaways.js";
import { scaling } from "./sections/scaling.js";
import { size } from "./sections/size.js";
import { tenants } from "./sections/tenants.js";
import { trees } from "./sections/trees.js";
import { warm } from "./sections/warm.js";

const SECTIONS = { warm, first, import: importTime, size, memory, scaling, trees, tenants, runaways };

const USAGE =
  "usage: npm run bench -- [section…] [--runtime node|deno|chromium] [--engines a,b] [--cases a,b] [--match regex]";

function parseCommand() {
  const options = {
    runtime: { type: "string", default: "node" },
    engines: { type: "string" },
    cases: { type: "string" },
    match: { type: "string" },
  };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    throw new StepError(`${error.message}\n${USAGE}`);
  }
}

/** The keys of `all` that were asked for, or every one if none was. */
function choose(kind, all, asked = []) {
  const known = Object.keys(all);
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new StepError(`There is no ${kind} "${unknown}"; choose from ${known.join(", ")}`);
  return known.filter((name) => asked.length === 0 || asked.includes(name));
}

await script(async () => {
  const { values, positionals } = parseCommand();
  const sections = choose("section", SECTIONS, positionals);
  const [runtimeName] = choose("runtime", RUNTIMES, [values.runtime]);
  const engines = choose("engine", ENGINES, values.engines?.split(",").concat("promptree"));
  const cases = choose("case", CASES, values.cases?.split(","));

  if (!existsSync(new URL("../../pkg/index.js", import.meta.url)))
    throw new StepError("Run `npm run build` first");
  installPackages(fileURLToPath(new URL(".", import.meta.url)));

  const runtime = await RUNTIMES[runtimeName]();
  try {
    print(
      `# Benchmark in ${runtimeName} ${runtime.version}`,
      `On ${cpus().length} cores of ${cpus()[0]?.model}. A time is the lower quartile of interleaved rounds. ` +
        "A ratio is a peer's figure over promptree's, so above 1x promptree is ahead.",
    );
    const results = {};
    for (const section of sections)
      results[section] = await SECTIONS[section]({ runtime, engines, cases, match: values.match });
    printGoals(results, { runtimeName, everyCase: cases.length === Object.keys(CASES).length });
  } finally {
    await runtime.close();
  }
});
