import { figure, print, printTable, times } from "./markdown.js";

const JINJA_PEERS = ["nunjucks", "@huggingface/jinja", "minijinja-js"];

const atLeast = (least) => ({ target: `at least ${least}x`, show: times, holds: (lead) => lead >= least });
const leadOver = (peer, figures) => figures?.[peer] / figures?.promptree;

/** A `value` is not a number when the run left out what it needs. */
function listGoals({ warm, first, import: start, size, memory, scaling, trees }) {
  const worst = warm?.worst["minijinja-js"];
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
    mean("nunjucks", 1),
    mean("@huggingface/jinja", 1),
    mean("minijinja-js", 3.5),
    {
      measure: "Warm render, core cases, against minijinja-js",
      value: warm?.coreMean["minijinja-js"],
      ...atLeast(2),
    },
    { measure: "Worst case against minijinja-js", value: worst?.lead, where: worst?.id, ...atLeast(1) },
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
    {
      measure: "engine.wasm, gzipped",
      value: size?.promptree,
      target: "at most 350 KB",
      show: (kilobytes) => `${figure(kilobytes)} KB`,
      holds: (kilobytes) => kilobytes <= 350,
    },
    {
      measure: "Wasm memory after 1,000 templates",
      value: memory?.promptree,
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
      measure: "The aim: warm render against the fastest Jinja peer",
      value: Math.min(...JINJA_PEERS.map((peer) => warm?.mean[peer])),
      ...atLeast(2),
    },
  ];
}

/** Prints the goals that the sections' results bear on, and counts the others. */
export function printGoals(results, { everyCase }) {
  const goals = listGoals(results);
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
