import type { Diagnostic } from "../../pkg-template/tools/types.js";
import { keyOf, type FileKey } from "../files.js";
import { counted } from "../wording.js";
import { textOf } from "./editing.js";
import { fileAt } from "./selection.js";
import type { Place, State } from "./store.js";

export interface Problem extends Place {
  file: FileKey;
  severity: Diagnostic["severity"];
  message: string;
  suggestion?: string;
}

/** What the last check of the tree found, except in files that have been edited or checked again since. */
function fromLastAudit(state: State): Diagnostic[] {
  const { audit, rendering } = state;
  if (!audit) return [];
  return audit.diagnostics.filter((found) => {
    const file = keyOf(found);
    if (found.code === "unused-partial") return !state.snapshot.roots[found.root]?.shared;
    const isEdited = (audit.edits.get(file) ?? audit.saved.get(file)) !== textOf(state, file);
    return !isEdited && (file !== rendering?.file || found.code === "failing-example");
  });
}

/** One mistake fails every example that reaches it, and is listed once. */
function oncePerPlace(diagnostics: Diagnostic[]): Diagnostic[] {
  const groups = new Map<unknown, Diagnostic[]>();
  for (const found of diagnostics) {
    const key = found.code === "failing-example" ? `${keyOf(found)}:${found.line}:${found.column}` : found;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(found);
  }
  return [...groups.values()].map(([first, ...others]) =>
    others.length === 0
      ? first!
      : { ...first!, message: `${first!.message} (and ${counted(others.length, "more example")})` },
  );
}

/** The last check of the tree, with the newer findings of the latest render laid over it. */
export function problemsOf(state: State): Problem[] {
  const { failure, diagnostics = [] } = state.rendering ?? {};
  const problems: Problem[] = [...diagnostics, ...oncePerPlace(fromLastAudit(state))].map((found) => ({
    ...found,
    file: keyOf(found),
  }));

  const file = failure?.at && fileAt(state, failure.at.path);
  if (!failure?.at || !file) return problems;
  const { line, column } = failure.at;
  const isKnown = problems.some((it) => it.file === file && it.line === line && it.severity === "error");
  const message = failure.message.split("\n")[0]!;
  return isKnown ? problems : [{ file, line, column, severity: "error", message }, ...problems];
}
