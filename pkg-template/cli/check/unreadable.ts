import { relative, sep } from "node:path";
import { PromptError } from "../../errors.js";
import type { Finding } from "../../node/diagnostics.js";
import { nearPath } from "../../node/files.js";

/**
 * The finding for a file or folder that cannot be read.
 * @throws The error itself if that is a whole root, which is most likely a typo.
 */
export function unreadable(error: unknown, location: string, roots: readonly string[]): Finding {
  if (!(error instanceof PromptError) || roots.includes(location)) throw error;
  const paths = roots.map((root) => relative(root, location).split(sep));
  const root = paths.findIndex(([first]) => first !== "..");
  return {
    file: nearPath(location),
    path: paths[root]!.join("/"),
    root,
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 1,
    severity: "error",
    code: "unreadable",
    message: error.message,
    suggestion: "",
    excerpt: "",
  };
}
