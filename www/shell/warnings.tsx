import { examplesOf } from "../state/examples.js";
import type { State } from "../state/store.js";
import { Banner } from "../widgets/banner.js";
import { ConfigBanners } from "./config-banners.js";
import { Orphans } from "./orphans.js";

/** The banners about the project as a whole. */
export function Warnings({ state }: { state: State }) {
  const { snapshot } = state;
  const ofExamples = snapshot.examples.flatMap((file) => {
    const { problem } = examplesOf(file);
    return problem ? `${file.path} cannot be used. ${problem}` : [];
  });
  return (
    <div class="warnings">
      <Orphans state={state} />
      <ConfigBanners state={state} />
      {[...snapshot.warnings, ...ofExamples].map((warning) => (
        <Banner>
          <p>{warning}</p>
        </Banner>
      ))}
    </div>
  );
}
