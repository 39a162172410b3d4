import { beside, figure, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { interleave } from "../sampling.js";

const ROUNDS = 11;
const SAMPLE_MS = 40;
const WARM_UP_MS = 600;
const TENANTS = 5000;
const TEMPLATES = 1000;

const SETS = {
  prompt: "The prompt that it overrides",
  partial: "A prompt whose partial it overrides",
  others: "Each of the base's prompts",
};

export async function tenants({ runtime }) {
  const promptree = await runtime.locate(new URL("../../../pkg/index.js", import.meta.url));
  const results = [];
  for (const [set, label] of Object.entries(SETS)) {
    let bytes;
    const [alone, inTurn] = await withWorkers(runtime, "tenants", 2, async (workers) => {
      for (const [index, count] of [0, TENANTS].entries()) {
        bytes = await workers[index].call("prepare", {
          promptree,
          set,
          tenants: count,
          templates: TEMPLATES,
        });
        await workers[index].call("time", { milliseconds: WARM_UP_MS });
      }
      return interleave(workers, ROUNDS, (worker) => worker.call("time", { milliseconds: SAMPLE_MS }));
    });
    results.push({ label, alone, inTurn, kilobytes: bytes / 1000 });
  }

  print(
    "## Tenants",
    "Microseconds per render, for 5,000 tenants with one short override each, over 1,000 templates. " +
      "The memory is the wasm's, and in Node JavaScript's too.",
  );
  printTable(
    ["A tenant renders", "The base alone", "All in turn", "KB for each"],
    results.map(({ label, alone, inTurn, kilobytes }) => [
      label,
      figure(alone),
      beside(inTurn, alone),
      figure(kilobytes),
    ]),
  );
  return {
    ratio: Math.max(...results.map(({ alone, inTurn }) => inTurn / alone)),
    kilobytes: Math.max(...results.map(({ kilobytes }) => kilobytes)),
  };
}
