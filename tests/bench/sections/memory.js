import { StepError } from "../../../scripts/run.js";
import { createAgreement } from "../agreement.js";
import { createDenseTemplates } from "../cases/dense.js";
import { adapterOf, nameOf } from "../engines/index.js";
import { cell, figure, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { libraryJob } from "./library-job.js";

const TEMPLATES = 1000;
const WASM_ENGINES = ["promptree", "minijinja-js"];

const DENSE = { warmUp: 20, measured: 600 };

async function kilobytesPerTemplate(runtime) {
  const { sources, inputs } = createDenseTemplates(DENSE.warmUp + DENSE.measured);
  const adapter = await runtime.locate(adapterOf("promptree"));
  const job = { adapter, sources, names: Object.keys(sources).map(nameOf), inputs, warmUp: DENSE.warmUp };
  const bytes = await withWorkers(runtime, "memory", 1, ([worker]) => worker.call("memoryPerTemplate", job));
  if (bytes === 0) throw new StepError("promptree's wasm was not seen to grow");
  return bytes / 1000;
}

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
  const perTemplate = await kilobytesPerTemplate(runtime);
  print(`Wasm memory for one compiled 2.5 KB template, dense with tags: ${figure(perTemplate)} KB.`);
  return { megabytes, perTemplate };
}
