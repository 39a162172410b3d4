// The reports of `inspect`, for people.

import { visibleLine } from "../../controls.js";
import { formatPlace } from "../../node/diagnostics.js";
import { toJson } from "../../project/json-values.js";
import { isSameFile, type Located } from "../catalog.js";
import { table } from "../table.js";
import { resultColors as colors } from "../terminal.js";
import { inputRows } from "./inputs.js";
import type { PartialReport, PromptReport } from "./reports.js";

type Section = [title: string, lines: string[]];

/** A section with no lines is left out. */
function page(name: string, kind: string, sections: Section[]): string {
  const blocks = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [colors.bold(title), ...lines.map((line) => `  ${line}`)].join("\n"));
  return [`${colors.bold(visibleLine(name))} ${colors.dim(`(${kind})`)}`, ...blocks].join("\n\n");
}

function hiddenLine({ file }: Located): string {
  return colors.dim(`${visibleLine(file)} (hidden)`);
}

function usedLine({ file, variant }: Located): string {
  return visibleLine(file) + (variant === undefined ? "" : colors.dim(` (variant ${visibleLine(variant)})`));
}

function fileLine(ref: Located & { wins: boolean }): string {
  if (ref.wins) return usedLine(ref);
  return ref.variant === undefined
    ? hiddenLine(ref)
    : colors.dim(`${visibleLine(ref.file)} (variant not used)`);
}

function inputLines({ inputs }: PromptReport): string[] {
  const lines = table(inputRows(inputs));
  if (inputs.open) return [...lines, colors.dim("perhaps more, behind a computed include or an error")];
  return lines.length > 0 ? lines : [colors.dim("none")];
}

/** Each partial, and under it the files that it hides. */
function partialLines({ partials, hiddenPartials }: PromptReport): string[] {
  return partials.flatMap((partial) => [
    usedLine(partial),
    ...hiddenPartials.filter(({ by }) => isSameFile(by, partial)).map(hiddenLine),
  ]);
}

export function promptText(report: PromptReport): string {
  const { name, kind, prompt, system, possiblePartials, includedBy, meta, hash, variants } = report;
  // A file that the winner extends has lost its place, but is used.
  const candidateLine = (file: (typeof prompt)[number]) =>
    report.partials.some((partial) => isSameFile(partial, file)) ? usedLine(file) : fileLine(file);
  return page(name, kind, [
    ["Inputs", inputLines(report)],
    ["Prompt", prompt.map(candidateLine)],
    ["System prompt", system.map(candidateLine)],
    ["Partials", partialLines(report)],
    ["Perhaps included, by a computed name", possiblePartials.map(usedLine)],
    ["Variants", variants.map(visibleLine)],
    ["Included by", includedBy.map(formatPlace)],
    ["Meta", table(Object.entries(meta).map(([key, value]) => [visibleLine(key), toJson(value)]))],
    ["Hash", [hash]],
  ]);
}

export function partialText({ name, files, includedBy, usedBy, mayBeUsedBy }: PartialReport): string {
  const users = usedBy.map(({ name, through }) => [
    visibleLine(name),
    colors.dim(through.map(visibleLine).join(" → ")),
  ]);
  const isUnused = usedBy.length === 0 && mayBeUsedBy.length === 0;
  return page(name, "partial", [
    ["Files", files.map(fileLine)],
    ["Included by", includedBy.map(formatPlace)],
    ["Used by", isUnused ? [colors.dim("no prompt")] : table(users)],
    ["Perhaps used by, behind a computed include or an error", mayBeUsedBy.map(visibleLine)],
  ]);
}
