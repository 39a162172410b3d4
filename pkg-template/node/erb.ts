// What the tools say of a folder that still has Ruby's templates.

import { PromptError } from "../errors.js";
import { shown } from "./files.js";
import type { Scan } from "./scan.js";

const ADVICE = "docs/from-ruby.md in the package translates ERB to Jinja line for line";

/** That `.erb` files are passed over, if there are any. */
export function erbWarning({ erbFiles: [first, ...others] }: Scan): string | undefined {
  const subject = others.length > 0 ? `and ${others.length} more are ERB templates` : "is an ERB template";
  return first && `'${shown(first)}' ${subject}, which promptree leaves out; ${ADVICE}`;
}

export function refuseOnlyErb(found: Scan): void {
  const warning = erbWarning(found);
  if (warning && found.trees.every((tree) => Object.keys(tree).length === 0)) throw new PromptError(warning);
}
