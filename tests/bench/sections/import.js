import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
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
function measure(runtime, engines, folder) {
  const { templates, inputs } = createCase("small", "ascii");
  const job = { name: nameOf(Object.keys(templates)[0]), inputs: inputs() };
  const bundled = (label, more) => ({
    engine: "promptree",
    file: writeBundle(join(folder, `${label}.mjs`), sourcesFor("promptree", { ...templates, ...more })),
  });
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

/** Writes a module in the form that `promptree bundle` does. */
function writeBundle(path, tree) {
  const entry = new URL("../../../pkg/index.js", import.meta.url).pathname;
  writeFileSync(
    path,
    `import { createPrompts } from ${JSON.stringify(entry)};
export const tree = ${JSON.stringify(tree, null, 2)};
export const prompts = createPrompts(tree);
`,
  );
  return pathToFileURL(path);
}
