import { formatDiagnostic } from "../../node/diagnostics.js";
import { openCatalog, winnersOf, type CatalogFlags } from "../catalog.js";
import { FAILURE } from "../exit.js";
import { note, noteColors, print, printJson } from "../terminal.js";
import { lookUp } from "./lookup.js";
import { partialReport, promptReport } from "./reports.js";
import { partialText, promptText } from "./text.js";

export async function run(name: string, flags: CatalogFlags & { variant?: string[] }): Promise<void> {
  const catalog = await openCatalog(flags);
  const variants = flags.variant ?? [];
  const subject = lookUp(name, catalog, variants);
  const report =
    "prompt" in subject
      ? promptReport(subject.prompt, catalog, variants)
      : partialReport(subject.partial, catalog, variants);

  if (flags.json) printJson(report);
  else print(report.kind === "partial" ? partialText(report) : promptText(report));

  // What a broken file reads and includes is unknown, so the report is not to be relied on.
  const files =
    report.kind === "partial"
      ? report.files.filter(({ wins }) => wins)
      : [...winnersOf(report), ...report.partials];
  for (const error of catalog.errorsIn(files)) {
    note(`\n${formatDiagnostic(error, noteColors)}`);
    process.exitCode = FAILURE;
  }
}
