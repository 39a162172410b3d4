import { Icon } from "../widgets/icons.js";
import { notify } from "../state/store.js";
import { textOf, transcriptPieces } from "../../pkg-template/changes/transcript.js";
import { messageOf } from "../wording.js";
import type { Output } from "../worker/protocol.js";
import { PROVIDERS, type Provider } from "../providers.js";
import { requestJson } from "./request.js";

function Choice({ label, text }: { label: string; text(): string }) {
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      notify(`Copied: ${label}`);
    } catch (error) {
      notify(`Not copied: ${messageOf(error)}`, true);
    }
  }
  return (
    <button popovertarget="copy-menu" popovertargetaction="hide" onClick={copy}>
      {label}
    </button>
  );
}

/** `output` is undefined while the prompt fails, so that an old one is never copied by mistake. */
export function CopyMenu({ output }: { output: Output | undefined }) {
  const { prompt, system } = output ?? {};
  return (
    <>
      <button popovertarget="copy-menu" disabled={!output}>
        <Icon name="copy" />
        Copy
      </button>
      {output && (
        <div class="menu" id="copy-menu" popover="auto">
          <h3>As text</h3>
          {prompt && <Choice label="Prompt" text={() => prompt.text} />}
          {system && <Choice label="System prompt" text={() => system.text} />}
          <Choice label="All messages" text={() => textOf(transcriptPieces(output.messages))} />
          <h3>As request JSON</h3>
          {Object.entries(PROVIDERS).map(([provider, label]) => (
            <Choice label={label} text={() => requestJson(provider as Provider, output)} />
          ))}
        </div>
      )}
    </>
  );
}
