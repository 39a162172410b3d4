import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { projectRoot } from "../../../scripts/run.js";
import { createAgreement } from "../agreement.js";
import { createCase } from "../cases/index.js";
import { createLibrary } from "../cases/library.js";
import { adapterOf, nameOf, sourcesFor } from "../engines/index.js";
import { beside, cell, print, printTable } from "../markdown.js";
import { withWorkers } from "../runtimes/index.js";
import { interleave } from "../sampling.js";

const UNUSED = 1000;
const ROUNDS = 15;

export async function importTime({ runtime, engines }) {
  const folder = mkdtempSync(join(tmpdir(), "promptree-bench-"));
  try {
    const [withUnused, ...samples] = await measure(runtime, engines, folder);
    const milliseconds = Object.fromEntries(engines.map((engine, index) => [engine, samples[index]]));
    print(
      "## Import to first render",
      "Importing an engine and rendering the small prompt, in a new process.",
    );
    printTable(
      ["Engine", "Milliseconds"],
      [
        ...engines.map((engine) => [engine, cell(milliseconds, engine)]),
        ["promptree, with 1,000 unused templates", beside(withUnused, milliseconds.promptree)],
      ],
    );
    return { milliseconds, withUnused };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The time for promptree with unused templates, then for each engine. */
async function measure(runtime, engines, folder) {
  const { templates, inputs } = createCase("small", "ascii");
  const job = { name: nameOf(Object.keys(templates)[0]), inputs: inputs() };
  createApp(folder);
  const generate = await loadGenerator(folder);
  const bundled = (label, more) => {
    const out = join(folder, `${label}.js`);
    const trees = [sourcesFor("promptree", { ...templates, ...more })];
    writeFileSync(out, generate({ trees, options: {}, out }));
    return { engine: "promptree", file: pathToFileURL(out) };
  };
  const subjects = [
    bundled("many", createLibrary(UNUSED).templates),
    ...engines.map((engine) =>
      engine === "promptree"
        ? bundled("one")
        : { engine, file: adapterOf(engine), sources: sourcesFor(engine, templates) },
    ),
  ];

  const agree = createAgreement();
  return interleave(subjects, ROUNDS, ({ engine, file, sources }) =>
    withWorkers(runtime, "import", 1, async ([worker]) => {
      const module = await runtime.locate(file);
      const { milliseconds, outputs } = await worker.call("importAndRender", { ...job, module, sources });
      agree("the first render", engine, outputs);
      return milliseconds;
    }),
  );
}

/** Makes a folder an app that has promptree installed. */
function createApp(folder) {
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "dependencies": { "promptree": "*" } }');
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectRoot, join(folder, "node_modules/promptree"), "junction");
}

/** The function that `promptree bundle` writes a module with. The package does not export it. */
async function loadGenerator(folder) {
  const outfile = join(folder, "generator.js");
  const entryPoints = [join(projectRoot, "pkg-template/codegen/module.ts")];
  await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node" });
  return (await import(pathToFileURL(outfile))).javaScriptModule;
}
