import type { State } from "../state/store.js";
import { offersOf } from "../state/orphans.js";
import { Banner } from "../widgets/banner.js";

export function Orphans({ state }: { state: State }) {
  return offersOf(state).map(({ title, reason, open, download, discard }) => (
    <Banner>
      <p>
        You have unsaved edits to {title}, {reason}.
      </p>
      {open && <button onClick={open}>Open them here</button>}
      <button onClick={download}>Download them</button>
      <button onClick={discard}>Discard them</button>
    </Banner>
  ));
}
