// What the tools say of a folder that still has Ruby's templates.

import { PromptError } from "../errors.js";
import { shown } from "./files.js";
import type { Scan } from "./tree.js";

/**
 * A warning that `.erb` files are passed over, if there are any.
 * @throws PromptError if there is nothing else.
 */
export function erbWarnings({ trees, erbFiles: [first, ...others] }: Scan): string[] {
  if (first === undefined) return [];
  const subject = others.length > 0 ? `and ${others.length} more are ERB templates` : "is an ERB template";
  const text = `'${shown(first)}' ${subject}, which promptree leaves out; docs/from-ruby.md in the package translates ERB to Jinja line for line`;
  if (trees.every((tree) => Object.keys(tree).length === 0)) throw new PromptError(text);
  return [text];
}
