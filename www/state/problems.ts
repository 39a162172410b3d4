import type { Diagnostic } from "../../pkg-template/tools/types.js";
import { keyOf, type FileKey } from "../files.js";
import { fileAt } from "./selection.js";
import type { Place, State } from "./store.js";

export interface Problem extends Place {
  file: FileKey;
  severity: Diagnostic["severity"];
  message: string;
  suggestion?: string;
}

/** What only a check of the whole tree finds. */
const OF_THE_TREE: readonly Diagnostic["code"][] = ["unused-partial", "failing-example"];

/** The last check of the tree, with the newer findings of the latest render laid over it. */
export function problemsOf(state: State): Problem[] {
  const { audit, rendering } = state;
  const { failure, diagnostics = [] } = rendering ?? {};
  const earlier = (audit?.diagnostics ?? []).filter(
    (found) => keyOf(found) !== rendering?.file || OF_THE_TREE.includes(found.code),
  );
  const problems: Problem[] = [...diagnostics, ...earlier]
    .filter(({ code, root }) => code !== "unused-partial" || !state.snapshot.roots[root]?.shared)
    .map((found) => ({ ...found, file: keyOf(found) }));

  const file = failure?.at && fileAt(state, failure.at.path);
  if (!failure?.at || !file) return problems;
  const { line, column } = failure.at;
  const isKnown = problems.some((it) => it.file === file && it.line === line && it.severity === "error");
  const message = failure.message.split("\n")[0]!;
  return isKnown ? problems : [{ file, line, column, severity: "error", message }, ...problems];
}
