import { createAgreement } from "../agreement.js";
import { cell, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { interleave } from "../sampling.js";
import { libraryJob } from "./library-job.js";

const TEMPLATES = 300;
const ROUNDS = 7;

export async function first({ runtime, engines }) {
  const agree = createAgreement();
  const samples = await interleave(engines, ROUNDS, (engine) =>
    withWorkers(runtime, "first", 1, async ([worker]) => {
      // Some engines start when imported and others on first use. Starting is timed by the import section.
      await worker.call("renderEach", await libraryJob(runtime, engine, 1, 0));
      const { milliseconds, outputs } = await worker.call(
        "renderEach",
        await libraryJob(runtime, engine, TEMPLATES),
      );
      agree(`${TEMPLATES} templates`, engine, outputs);
      return (milliseconds * 1000) / TEMPLATES;
    }),
  );

  const microseconds = Object.fromEntries(engines.map((engine, index) => [engine, samples[index]]));
  print(
    "## First render",
    `Loading ${TEMPLATES} distinct templates and rendering each once, in a new process that has rendered one plain text.`,
  );
  printTable(
    ["Engine", "Microseconds per template"],
    engines.map((engine) => [engine, cell(microseconds, engine)]),
  );
  return microseconds;
}
