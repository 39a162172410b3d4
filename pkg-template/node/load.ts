import { createPrompts } from "../index.js";
import type { AnySignatures, Options, Prompts, Signatures } from "../types.js";
import { defaultRoot, type Folders } from "./roots.js";
import { scan } from "./tree.js";

export function loadPrompts<S extends Signatures = AnySignatures>(
  folders: Folders = defaultRoot(),
  options: Options = {},
): Prompts<S> {
  return createPrompts(scan(folders, options).treesWithErb, options);
}
