import { adapterOf } from "../engines/index.js";
import { beside, figure, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { interleave } from "../sampling.js";

const ROUNDS = 11;
const SAMPLE_MS = 40;
const WARM_UP_MS = 600;

const SETS = [
  { label: "100 trees of 50 templates", trees: 100, templates: 50, hasGoal: true },
  { label: "1,000 small trees", trees: 1000, templates: 1, sections: 3, hasGoal: true },
  { label: "5,000 small trees", trees: 5000, templates: 1, sections: 3 },
];

export async function trees({ runtime }) {
  const adapter = await runtime.locate(adapterOf("promptree"));
  const results = [];
  for (const { label, hasGoal, ...set } of SETS) {
    const [alone, inTurn] = await withWorkers(runtime, "trees", 2, async (workers) => {
      for (const [index, count] of [1, set.trees].entries()) {
        await workers[index].call("prepare", { ...set, adapter, trees: count });
        await workers[index].call("time", { milliseconds: WARM_UP_MS });
      }
      return interleave(workers, ROUNDS, (worker) => worker.call("time", { milliseconds: SAMPLE_MS }));
    });
    results.push({ label, hasGoal, alone, inTurn, ratio: inTurn / alone });
  }

  print("## Many trees", "Microseconds per render for promptree. Here a ratio is to the column before.");
  printTable(
    ["Trees", "One of them alone", "All in turn"],
    results.map(({ label, alone, inTurn }) => [label, figure(alone), beside(inTurn, alone)]),
  );
  return results.filter(({ hasGoal }) => hasGoal).sort((a, b) => b.ratio - a.ratio)[0];
}
