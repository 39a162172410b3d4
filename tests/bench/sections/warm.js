import { createAgreement } from "../agreement.js";
import { CORE_CASES, createCase } from "../cases/index.js";
import { LANGUAGES } from "../cases/text.js";
import { adapterOf } from "../engines/index.js";
import { cell, print, printTable, times } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { geometricMean, interleave } from "../sampling.js";

const ROUNDS = 21;
const SAMPLE_MS = 15;
/** V8 optimizes wasm in the background, which takes a while however few the cases are. */
const WARM_UP_MS = { perCase: 100, perEngine: 600 };

export async function warm({ runtime, engines, cases }) {
  const rows = cases.flatMap((name) =>
    Object.keys(LANGUAGES).map((language) => {
      const { cannot = {} } = createCase(name, language);
      return { id: `${name}, ${language}`, name, language, cannot, microseconds: {} };
    }),
  );
  await withWorkers(runtime, "warm", engines.length, (workers) => measure(runtime, engines, workers, rows));

  const peers = engines.filter((engine) => engine !== "promptree");
  const core = rows.filter(({ name }) => name in CORE_CASES);
  const byPeer = (summarize) => Object.fromEntries(peers.map((peer) => [peer, summarize(peer)]));
  const result = {
    mean: byPeer((peer) => geometricMean(leadsOver(peer, rows).map(({ lead }) => lead))),
    coreMean: byPeer((peer) => geometricMean(leadsOver(peer, core).map(({ lead }) => lead))),
    worst: byPeer((peer) => leadsOver(peer, rows).sort((a, b) => a.lead - b.lead)[0]),
  };
  report(engines, rows, result);
  return result;
}

async function measure(runtime, engines, workers, rows) {
  const subjects = rows.flatMap((row) =>
    engines
      .map((engine, index) => ({ row, engine, worker: workers[index] }))
      .filter(({ engine }) => !(engine in row.cannot)),
  );

  const agree = createAgreement();
  for (const { row, engine, worker } of subjects) {
    const { id, name, language } = row;
    const adapter = await runtime.locate(adapterOf(engine));
    agree(id, engine, await worker.call("prepare", { engine, adapter, id, name, language }));
  }

  const timeFor =
    (milliseconds) =>
    ({ row, worker }) =>
      worker.call("time", { id: row.id, milliseconds });
  await interleave(
    subjects,
    2,
    timeFor(Math.max(WARM_UP_MS.perCase, WARM_UP_MS.perEngine / rows.length) / 2),
  );
  const milliseconds = await interleave(subjects, ROUNDS, timeFor(SAMPLE_MS));
  subjects.forEach(({ row, engine }, index) => (row.microseconds[engine] = milliseconds[index] * 1000));
}

/** How many times faster promptree is, in each case that the peer runs. */
function leadsOver(peer, rows) {
  return rows
    .filter(({ microseconds }) => peer in microseconds)
    .map(({ id, microseconds }) => ({ id, lead: microseconds[peer] / microseconds.promptree }));
}

function report(engines, rows, { mean, coreMean }) {
  const summary = (label, means) => [
    label,
    ...engines.map((engine) => (means[engine] ? times(means[engine]) : "")),
  ];
  print("## Warm render", "Microseconds per render, with the result flattened.");
  printTable(
    ["Case", ...engines],
    [
      ...rows.map(({ id, cannot, microseconds }) => [
        id,
        ...engines.map((engine) => (engine in cannot ? "left out" : cell(microseconds, engine))),
      ]),
      summary("Geometric mean", mean),
      summary("Geometric mean, core", coreMean),
    ],
  );

  const omissions = rows.flatMap(({ name, cannot }) =>
    engines
      .filter((engine) => engine in cannot)
      .map((engine) => `- Left out of ${name}: ${engine} ${cannot[engine]}.`),
  );
  print(
    `A mean is over the cases above that both engines run. The core cases are ${Object.keys(CORE_CASES).join(", ")}.`,
  );
  if (omissions.length > 0) print([...new Set(omissions)].join("\n"));
}
