import type { State } from "../state/store.js";
import { Icon } from "../widgets/icons.js";
import { OpenFolder } from "./open-folder.js";
import { switchTheme } from "./theme.js";

export function Masthead({ state: { snapshot, connected, name } }: { state: State }) {
  return (
    <header class="masthead">
      <img src="icon.svg" alt="" />
      <span class="brand wide-only">promptree</span>
      <span class="project wide-only">{snapshot.name}</span>
      <h1>
        <bdi>{name}</bdi>
      </h1>
      <span class="spacer" />
      {snapshot.live ? (
        <span class={connected ? "connection" : "connection lost"} role="status">
          {connected ? "Watching files" : "Server stopped"}
        </span>
      ) : (
        <OpenFolder />
      )}
      <button
        class="icon"
        aria-label="Switch between light and dark"
        title="Light or dark"
        onClick={switchTheme}
      >
        <Icon name="theme" />
      </button>
    </header>
  );
}
