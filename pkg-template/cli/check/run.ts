import { createPrompts } from "../../index.js";
import { formatDiagnostic, isError, locate } from "../../node/diagnostics.js";
import { refuseOnlyErb } from "../../node/erb.js";
import { readExamples } from "../../node/examples.js";
import { shown } from "../../node/files.js";
import { loadProject } from "../../node/project.js";
import { scan } from "../../node/tree.js";
import { check } from "../../tools/index.js";
import { FAILURE } from "../exit.js";
import { counted, note, print, report, resultColors, warn } from "../terminal.js";

export async function run(givenRoots: string[], { json }: { json?: boolean }): Promise<void> {
  const { roots, options } = await loadProject({ roots: givenRoots });
  const found = scan(roots, options);
  refuseOnlyErb(found);
  const files = found.trees.flatMap(Object.keys).length;
  if (files === 0) warn(`There are no templates in ${roots.map(shown).join(" or ")}`);
  const unreadable: unknown[] = [];
  const examples = readExamples(roots, (error) => unreadable.push(error));
  const diagnostics = locate(check(createPrompts(found.treesWithErb, options), { examples }), roots);

  if (json) print(JSON.stringify(diagnostics, null, 2));
  else for (const diagnostic of diagnostics) print(`${formatDiagnostic(diagnostic, resultColors)}\n`);
  unreadable.forEach(report);

  const errors = diagnostics.filter(isError).length + unreadable.length;
  const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic)).length;
  note(`Checked ${counted(files, "file")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}`);
  if (errors > 0) process.exitCode = FAILURE;
}
