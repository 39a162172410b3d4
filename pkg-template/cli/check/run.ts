import { capitalsWarnings } from "../../node/capitals.js";
import { formatDiagnostic, isError, locate, type Finding } from "../../node/diagnostics.js";
import { refuseOnlyErb } from "../../node/erb.js";
import { readExamples } from "../../node/examples.js";
import { shown } from "../../node/files.js";
import { loadProject } from "../../node/project.js";
import { sharedRoots } from "../../node/shared.js";
import { refuseOnlyPlainText, scan } from "../../node/scan.js";
import { countFiles } from "../../project/unread.js";
import { check } from "../../tools/index.js";
import { openForTools, toolsEngine } from "../../tools/libraries.js";
import { FAILURE } from "../exit.js";
import { counted, hasWarned, note, print, printJson, resultColors, warn } from "../terminal.js";
import { unreadable } from "./unreadable.js";

export async function run(
  givenRoots: string[],
  { json, strict, config }: { json?: boolean; strict?: boolean; config?: string },
): Promise<void> {
  const project = await loadProject({ roots: givenRoots, config });
  const { roots, options } = project;
  const isShared = sharedRoots(project);
  const unread = new Map<string, Finding>();
  const onError = (error: unknown, location: string): void => {
    unread.set(location, unreadable(error, location, roots));
  };
  const found = scan(toolsEngine, roots, options, onError);
  const isWhole = unread.size === 0;
  refuseOnlyErb(found);
  refuseOnlyPlainText(found);
  for (const warning of [...capitalsWarnings(found), ...found.linkWarnings]) warn(warning);
  const files = countFiles(found.trees);
  if (files === 0) warn(`There are no templates in ${roots.map(shown).join(" or ")}`);
  const examples = readExamples(found.examplesFiles, onError);
  const findings = check(openForTools(found.treesWithErb, options), { examples, strict })
    // What seems unused may be used by a template that could not be read.
    .filter(({ code }) => isWhole || !code.startsWith("unused-"))
    .filter(({ code, root }) => code !== "unused-partial" || !isShared[root]);
  const diagnostics = [...unread.values(), ...locate(findings, roots)];

  if (json) printJson(diagnostics.map((diagnostic) => ({ ...diagnostic, reason: undefined })));
  else for (const diagnostic of diagnostics) print(`${formatDiagnostic(diagnostic, resultColors)}\n`);

  const errors = diagnostics.filter(isError).length;
  const warnings = diagnostics.filter((diagnostic) => !isError(diagnostic)).length;
  note(`Checked ${counted(files, "file")}: ${counted(errors, "error")}, ${counted(warnings, "warning")}`);
  if (errors > 0 || (strict && (warnings > 0 || hasWarned()))) process.exitCode = FAILURE;
}
