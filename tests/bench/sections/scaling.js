import { adapterOf } from "../engines/index.js";
import { beside, figure, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { interleave } from "../sampling.js";

const ROUNDS = 7;
const SAMPLE_MS = 40;
const WARM_UP_MS = 400;

/** At a hundred times `base`, each is about as large as real use gets. */
const DIMENSIONS = [
  { kind: "rows", base: 1000, label: "rows", work: "warm render" },
  { kind: "template", base: 250, label: "sections of a template", work: "load and render" },
  { kind: "tree", base: 100, label: "files of a tree", work: "load and render each" },
  { kind: "json", base: 1000, label: "rows in tojson", work: "warm render" },
  { kind: "jsonWithDate", base: 1000, label: "rows in tojson, with one Date", work: "warm render" },
  { kind: "macros", base: 50, label: "macros of a file", work: "load and render" },
  { kind: "inputs", base: 50, label: "declared inputs", work: "load and render" },
];

export async function scaling({ runtime, match = "" }) {
  const adapter = await runtime.locate(adapterOf("promptree"));
  const rows = [];
  const steps = [];
  for (const { kind, base, label, work } of DIMENSIONS.filter(({ label }) => new RegExp(match).test(label))) {
    const sizes = [base, base * 10, base * 100];
    const [small, medium, large] = await withWorkers(runtime, "scaling", sizes.length, async (workers) => {
      for (const [index, worker] of workers.entries()) {
        await worker.call("prepare", { adapter, kind, size: sizes[index] });
        await worker.call("time", { milliseconds: WARM_UP_MS });
      }
      return interleave(workers, ROUNDS, (worker) => worker.call("time", { milliseconds: SAMPLE_MS }));
    });
    rows.push([
      `${base.toLocaleString("en")} ${label}`,
      work,
      figure(small),
      beside(medium, small),
      beside(large, medium),
    ]);
    steps.push({ label, growth: Math.max(medium / small, large / medium) });
  }

  print("## Scaling", "Milliseconds for promptree. Here a ratio is to the column before.");
  printTable(["Size", "Work", "At that size", "At 10 times", "At 100 times"], rows);
  return steps.sort((a, b) => b.growth - a.growth)[0];
}
