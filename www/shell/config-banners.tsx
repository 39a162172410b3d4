// What the page has to say about the config, or the lack of one.

import { refresh } from "../state/project.js";
import type { State } from "../state/store.js";
import { Banner } from "../widgets/banner.js";

export function ConfigBanners({ state: { source, snapshot, opened } }: { state: State }) {
  const { config } = snapshot;
  const caveats = config?.kind === "source" ? config.caveats : [];
  function choose(isOn: boolean): void {
    source.setJinja2?.(isOn);
    void refresh();
  }
  return (
    <>
      {(opened?.configProblem ? [opened.configProblem] : caveats).map((warning) => (
        <Banner>
          <p>{warning}</p>
        </Banner>
      ))}
      {source.setJinja2 && config?.kind !== "source" && (
        <Banner tone="note">
          <p>This folder has no config. If the app has one, open the folder that holds it.</p>
          <label>
            <input
              type="checkbox"
              checked={config !== undefined}
              onChange={(event) => choose(event.currentTarget.checked)}
            />{" "}
            Render as Python's Jinja2 does (<code>jinja2</code> mode)
          </label>
        </Banner>
      )}
    </>
  );
}
