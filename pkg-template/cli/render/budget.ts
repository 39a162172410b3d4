// What `render --max-tokens` needs from the config, and what it says of the result.

import { PromptError } from "../../errors.js";
import type { RenderReport } from "../../messages.js";
import type { Options } from "../../types.js";
import { table } from "../table.js";
import { counted, note } from "../terminal.js";

export function requireCounter({ countTokens }: Options): void {
  if (countTokens) return;
  throw new PromptError(
    "--max-tokens needs your model's tokenizer; set `countTokens` in promptree.config.ts, " +
      "as in `export default { countTokens: (text) => encode(text).length }`",
  );
}

export function noteBudget({ tokens, dropped = [] }: RenderReport, maxTokens: number): void {
  note(`${tokens} of ${counted(maxTokens, "token")}${dropped.length > 0 ? ", after dropping:" : ""}`);
  const rows = dropped.map(({ file, line, tokens }) => [`  ${file}:${line}`, counted(tokens, "token")]);
  for (const line of table(rows)) note(line);
}
