import * as providers from "../../pkg-template/providers/index.js";
import { formatted } from "../json.js";
import { PROVIDERS, type Provider } from "../providers.js";
import { Banner } from "../widgets/banner.js";
import { Tabs } from "../widgets/tabs.js";
import { untraced } from "./untraced.js";
import { messageOf } from "../wording.js";
import type { Output } from "../worker/protocol.js";
import { JsonText } from "./json-text.js";

/** @throws PromptError for what that API cannot take. */
export function requestJson(provider: Provider, output: Output): string {
  return formatted(providers[provider](untraced(output)));
}

function Body({ provider, output }: { provider: Provider; output: Output }) {
  try {
    return <JsonText json={requestJson(provider, output)} />;
  } catch (error) {
    return (
      <Banner>
        <p>{messageOf(error)}</p>
      </Banner>
    );
  }
}

interface Props {
  output: Output;
  provider: Provider;
  onProvider(provider: Provider): void;
}

export function Request({ output, provider, onProvider }: Props) {
  return (
    <>
      <Tabs class="segments" label="Provider" options={PROVIDERS} value={provider} onChange={onProvider} />
      <div class="card">
        <Body provider={provider} output={output} />
      </div>
    </>
  );
}
