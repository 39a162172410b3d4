import { currentExample } from "../state/examples.js";
import { set, type State } from "../state/store.js";
import { Banner } from "../widgets/banner.js";

/** Says that the output is not that of the example which a link asked for. */
export function MissingExample({ state }: { state: State }) {
  const { label, problem } = currentExample(state);
  const exists = state.name !== undefined && state.outline?.names.includes(state.name);
  if (!exists || problem || state.label === undefined || state.label === label) return null;
  return (
    <Banner>
      <p>
        There is no example named “{state.label}”, so this shows{" "}
        {label === undefined ? "placeholders" : `“${label}”`}.
      </p>
      <button onClick={() => set({ label: undefined })}>Dismiss</button>
    </Banner>
  );
}
