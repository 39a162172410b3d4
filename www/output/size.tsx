// How much the view shows, in characters and tokens.

import { useMemo } from "preact/hooks";
import type { View } from "../state/store.js";
import { counted } from "../wording.js";
import type { Output } from "../worker/protocol.js";
import { charactersIn, textIn } from "./message-text.js";

type Counts = Pick<Output, "tokens" | "dropped" | "countFailure">;

const NOT_COUNTED =
  "By the config's countTokens. Media, tool definitions and the provider's framing are left out.";
const EXAMPLE = "In promptree.config.ts: export default { countTokens: (text) => encode(text).length }";

/** Each model counts differently, so without the config's tokenizer there is no number. */
function Tokens({ tokens, dropped = [], countFailure }: Counts) {
  if (countFailure !== undefined) {
    return (
      <span class="tokens" title={countFailure}>
        Tokens not counted: {countFailure}
      </span>
    );
  }
  if (tokens === undefined) {
    return (
      <span class="tokens advice" title={EXAMPLE}>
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

/** The Text view shows `renderSystem` and `render`, which can differ from the messages. */
function shownIn(view: View, output: Output): Counts & { text: string } {
  const { system, prompt, messages, tokens, dropped, countFailure } = output;
  if (view !== "text" || !system)
    return { text: messages.map(textIn).join(""), tokens, dropped, countFailure };
  return {
    text: system.text + (prompt?.text ?? ""),
    tokens: system.tokens === undefined ? undefined : system.tokens + (prompt?.tokens ?? 0),
    dropped: [system, prompt].flatMap((call) => call?.dropped ?? []),
    countFailure,
  };
}

export function Size({ output, view }: { output: Output; view: View }) {
  return useMemo(() => {
    const { text, ...counts } = shownIn(view, output);
    return (
      <span class="size">
        <span>{counted(charactersIn(text), "character")}</span>
        <Tokens {...counts} />
      </span>
    );
  }, [output, view]);
}
