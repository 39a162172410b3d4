// The module that `promptree bundle` and the Vite plugin write. Nothing here touches the disk.

import { createPrompts } from "../index.js";
import { moduleFiles, type GeneratedFile, type ModuleRequest } from "./module.js";
import { inferSignatures } from "./signatures.js";

export { declarationPath, isGenerated, type GeneratedFile, type ModuleRequest } from "./module.js";

/**
 * The module, and then its declarations if it is JavaScript. The same request always gives the same text.
 * A template with an error is bundled as it is, and takes any inputs.
 * @throws PromptError if `out` has no module's extension, or a path or an option is not valid.
 */
export function generateModule(request: ModuleRequest): GeneratedFile[] {
  const { trees, options } = request;
  return moduleFiles(request, [...inferSignatures(createPrompts(trees, options), options)]);
}
