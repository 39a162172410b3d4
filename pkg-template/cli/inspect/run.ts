import { formatDiagnostic } from "../../node/diagnostics.js";
import { openCatalog, type CatalogFlags } from "../catalog.js";
import { FAILURE } from "../exit.js";
import { note, noteColors, print, printJson } from "../terminal.js";
import { lookUp } from "./lookup.js";
import { partialReport, promptReport } from "./reports.js";
import { partialText, promptText } from "./text.js";

export async function run(name: string, flags: CatalogFlags): Promise<void> {
  const catalog = await openCatalog(flags);
  const subject = lookUp(name, catalog);
  const report =
    "prompt" in subject ? promptReport(subject.prompt, catalog) : partialReport(subject.partial, catalog);

  if (flags.json) printJson(report);
  else print(report.kind === "prompt" ? promptText(report) : partialText(report));

  // What a broken file reads and includes is unknown, so the report is not to be relied on.
  const files = report.kind === "prompt" ? [...report.prompt, ...report.system, ...report.partials] : report.files;
  for (const error of catalog.errorsIn(files.filter((file) => !("wins" in file) || file.wins))) {
    note(`\n${formatDiagnostic(error, noteColors)}`);
    process.exitCode = FAILURE;
  }
}
