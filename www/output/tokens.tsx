import { counted } from "../wording.js";
import type { Output } from "../worker/protocol.js";

const NOT_COUNTED =
  "By the config's countTokens. Media, tool definitions and the provider's framing are left out.";
const EXAMPLE = "In promptree.config.ts: export default { countTokens: (text) => encode(text).length }";

/** Each model counts differently, so without the config's tokenizer there is no number. */
export function Tokens({ output: { tokens, dropped = [], countFailure } }: { output: Output }) {
  if (countFailure !== undefined) {
    return (
      <span class="tokens failed" title={countFailure}>
        Tokens not counted: {countFailure}
      </span>
    );
  }
  if (tokens === undefined) {
    return (
      <span class="tokens" title={EXAMPLE}>
        To count tokens, set <code>countTokens</code> in the config
      </span>
    );
  }
  const lost = dropped.reduce((sum, block) => sum + block.tokens, 0);
  return (
    <span class="tokens" title={NOT_COUNTED}>
      {counted(tokens, "token")}
      {dropped.length > 0 && `, ${lost.toLocaleString("en")} dropped`}
    </span>
  );
}
