// The module that `promptree bundle` and the Vite plugin write. Nothing here touches the disk.

import type { Prompts } from "../types.js";
import { moduleFiles, type GeneratedFile, type ModuleRequest } from "./module.js";
import { inferSignatures } from "./signatures.js";

export { declarationPath, isGenerated, type GeneratedFile, type ModuleRequest } from "./module.js";

/**
 * The module, and then its declarations if it is JavaScript. The same request always gives the same text.
 * A template with an error is bundled as it is, and takes any inputs.
 * @param prompts The request's trees, opened. What `check` has parsed of them is not parsed again.
 * @throws PromptError if `out` has no module's extension.
 */
export function generateModule(request: ModuleRequest, prompts: Prompts): GeneratedFile[] {
  return moduleFiles(request, [...inferSignatures(prompts, request.options)]);
}
