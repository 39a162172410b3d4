import { figure, print, printTable, times } from "./markdown.js";

const JINJA_PEERS = ["nunjucks", "@huggingface/jinja", "minijinja-js"];

const atLeast = (least) => ({ target: `at least ${least}x`, show: times, holds: (lead) => lead >= least });
const atMost = (most, unit) => ({
  target: `at most ${most} ${unit}`,
  show: (value) => `${figure(value)} ${unit}`,
  holds: (value) => value <= most,
});
const leadOver = (peer, figures) => figures?.[peer] / figures?.promptree;

/** A `value` is not a number when the run left out what it needs. */
function listGoals(figures, runtimeName) {
  const { warm, first, import: start, size, memory, scaling, trees, tenants, runaways } = figures;
  const lead = runtimeName === "node" ? 1.5 : 1.1;
  const worst = (peer, least) => ({
    measure: `Worst case against ${peer}`,
    value: warm?.worst[peer]?.lead,
    where: warm?.worst[peer]?.id,
    ...atLeast(least),
  });
  const mean = (peer, least) => ({
    measure: `Warm render, geometric mean, against ${peer}`,
    value: warm?.mean[peer],
    ...atLeast(least),
  });
  const firstRender = (peer) => ({
    measure: `First render, against ${peer}`,
    value: leadOver(peer, first),
    ...atLeast(2),
  });

  return [
    mean("nunjucks", lead),
    mean("@huggingface/jinja", lead),
    mean("minijinja-js", 3.5),
    {
      measure: "Warm render, core cases, against minijinja-js",
      value: warm?.coreMean["minijinja-js"],
      ...atLeast(2),
    },
    worst("nunjucks", 0.6),
    worst("@huggingface/jinja", 0.6),
    worst("minijinja-js", 1),
    firstRender("nunjucks"),
    firstRender("handlebars"),
    {
      measure: "Import to first render, against handlebars",
      value: leadOver("handlebars", start?.milliseconds),
      ...atLeast(1),
    },
    {
      measure: "Time that 1,000 unused templates add to it",
      value: (start?.withUnused / start?.milliseconds.promptree - 1) * 100,
      target: "under 10%",
      show: (percent) => `${percent.toFixed(1)}%`,
      holds: (percent) => percent < 10,
    },
    { measure: "engine.wasm, gzipped", value: size?.gzipped.promptree, ...atMost(335, "KB") },
    { measure: "A browser bundle of the default entry, gzipped", value: size?.bundle, ...atMost(360, "KB") },
    {
      measure: "Wasm memory for one compiled 2.5 KB template",
      value: memory?.perTemplate,
      ...atMost(20, "KB"),
    },
    {
      measure: "Wasm memory after 1,000 templates",
      value: memory?.megabytes.promptree,
      target: "under 32 MB",
      show: (megabytes) => `${figure(megabytes)} MB`,
      holds: (megabytes) => megabytes < 32,
    },
    {
      measure: "Time for ten times the size, at worst",
      value: scaling?.growth,
      where: scaling?.label,
      target: "at most 12x",
      show: times,
      holds: (growth) => growth <= 12,
    },
    {
      measure: "A render from many trees in turn, over a warm one, at worst",
      value: trees?.ratio,
      where: trees?.label,
      target: "at most 2x",
      show: times,
      holds: (ratio) => ratio <= 2,
    },
    {
      measure: "A render from 5,000 tenants in turn, over the base's, at worst",
      value: tenants?.ratio,
      target: "at most 2x",
      show: times,
      holds: (ratio) => ratio <= 2,
    },
    { measure: "Memory for one tenant, at worst", value: tenants?.kilobytes, ...atMost(10, "KB") },
    {
      measure: "Time to refuse a runaway, at worst",
      value: runaways?.seconds,
      where: runaways?.id,
      ...atMost(3, "s"),
    },
    {
      measure: "The aim: warm render against the fastest Jinja peer",
      value: Math.min(...JINJA_PEERS.map((peer) => warm?.mean[peer])),
      ...atLeast(2),
    },
  ];
}

/** Prints the goals that the sections' results bear on, and counts the others. */
export function printGoals(results, { runtimeName, everyCase }) {
  const goals = listGoals(results, runtimeName);
  const measured = goals.filter(({ value }) => Number.isFinite(value));
  print("## Goals");
  printTable(
    ["Measure", "Goal", "Measured", "Result"],
    measured.map(({ measure, target, value, where, show, holds }) => [
      measure,
      target,
      where ? `${show(value)} (${where})` : show(value),
      holds(value) ? "met" : "**missed**",
    ]),
  );
  if (results.warm && !everyCase) print("The warm figures cover only the chosen cases.");
  if (measured.length < goals.length)
    print(`Not measured in this run: ${goals.length - measured.length} of ${goals.length} goals.`);
}
