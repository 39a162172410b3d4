import { StepError } from "../../../scripts/run.js";
import { createAgreement } from "../agreement.js";
import { cell, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { libraryJob } from "./library-job.js";

const TEMPLATES = 1000;
const WASM_ENGINES = ["promptree", "minijinja-js"];

export async function memory({ runtime, engines }) {
  const agree = createAgreement();
  const megabytes = {};
  const rows = [];
  for (const engine of WASM_ENGINES.filter((engine) => engines.includes(engine))) {
    const job = await libraryJob(runtime, engine, TEMPLATES);
    const { sizes, outputs } = await withWorkers(runtime, "memory", 1, ([worker]) =>
      worker.call("memoryAfter", job),
    );
    if (sizes.length === 0) throw new StepError(`${engine} made no wasm instance that could be seen`);
    agree(`${TEMPLATES} templates`, engine, outputs);
    megabytes[engine] = sizes.reduce((sum, size) => sum + size) / 1e6;
    rows.push([engine, cell(megabytes, engine), String(sizes.length)]);
  }

  print(
    "## Memory",
    "After loading 1,000 templates and rendering each, over every wasm instance that was made.",
  );
  printTable(["Engine", "MB of wasm memory", "Instances"], rows);
  return megabytes;
}
