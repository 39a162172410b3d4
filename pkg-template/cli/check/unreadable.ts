import { relative, sep } from "node:path";
import { PromptError } from "../../errors.js";
import type { Finding } from "../../node/diagnostics.js";
import { nearPath } from "../../node/files.js";
import { isWithin } from "../../node/nesting.js";
import { WHOLE_FILE } from "../../tools/diagnostics.js";

/**
 * The finding for a file or folder that cannot be read.
 * @throws The error itself if that is a whole root, which is most likely a typo.
 */
export function unreadable(error: unknown, location: string, roots: readonly string[]): Finding {
  if (!(error instanceof PromptError) || roots.includes(location)) throw error;
  const root = roots.findIndex((folder) => isWithin(location, folder));
  return {
    file: nearPath(location),
    path: relative(roots[root]!, location).replaceAll(sep, "/"),
    root,
    ...WHOLE_FILE,
    severity: "error",
    code: "unreadable",
    message: error.message,
    suggestion: "",
    excerpt: "",
  };
}
