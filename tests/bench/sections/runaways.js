import { setTimeout as sleep } from "node:timers/promises";
import { StepError } from "../../../scripts/run.js";
import { ALIASES, COVERED_FILTERS, RUNAWAYS } from "../cases/runaways.js";
import { adapterOf } from "../engines/index.js";
import { figure, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";

const SHOWN = 10;
const PATIENCE_SECONDS = 15;

/** A filter that is added later must not go unmeasured. */
async function requireEveryFilter() {
  const { createPrompts } = await import("../../../pkg/index.js");
  const { vocabulary } = await import("../../../pkg/tools.js");
  const names = vocabulary(createPrompts({})).filters.map(({ name }) => name);
  const left = names.filter((name) => !COVERED_FILTERS.includes(name) && !ALIASES.includes(name));
  if (left.length > 0) throw new StepError(`Add a runaway to cases/runaways.js for ${left.join(", ")}`);
}

/** Each has a new worker, so that one that is never refused can be ended. */
const measure = (runtime, job) =>
  withWorkers(runtime, "runaways", 1, ([worker]) =>
    Promise.race([
      worker.call("refuse", job),
      sleep(PATIENCE_SECONDS * 1000, { seconds: PATIENCE_SECONDS, limit: "**none yet**" }, { ref: false }),
    ]),
  );

export async function runaways({ runtime, match = "" }) {
  await requireEveryFilter();
  const chosen = RUNAWAYS.filter(({ id }) => new RegExp(match).test(id));
  if (chosen.length === 0) throw new StepError(`No runaway matches "${match}"; one is "${RUNAWAYS[0].id}"`);

  const adapter = await runtime.locate(adapterOf("promptree"));
  const results = [];
  for (const runaway of chosen) {
    const { seconds, limit, failure } = await measure(runtime, { adapter, ...runaway });
    if (failure) throw new StepError(`No limit stopped ${runaway.id}: ${failure}`);
    results.push({ id: runaway.id, seconds, limit });
  }
  results.sort((a, b) => b.seconds - a.seconds);

  print(
    "## Runaways",
    `The slowest of ${results.length} endless loops to be refused under the default limits, each timed once in a ` +
      `new process. One that runs for ${PATIENCE_SECONDS} seconds is ended. Choose among them with \`--match\`.`,
  );
  printTable(
    ["Work in the loop", "Seconds", "Limit"],
    results
      .slice(0, SHOWN)
      .map(({ id, seconds, limit }) => [id.replaceAll("|", "\\|"), figure(seconds), limit]),
  );
  return results[0];
}
