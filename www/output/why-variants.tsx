import type { Inspection } from "../../pkg-template/tools/types.js";
import { filesInUse } from "../files.js";

/** What each of a prompt's variants did: the chosen ones in their order, then the others. */
export function WhyVariants({ inspection, chosen }: { inspection: Inspection; chosen: readonly string[] }) {
  const { variants } = inspection;
  if (variants.length === 0) return null;
  const inUse = filesInUse(inspection);
  const order = chosen.filter((variant) => variants.includes(variant));
  return (
    <>
      <table class="rules">
        <caption>Variants</caption>
        <tbody>
          {[...new Set([...order, ...variants])].map((variant) => {
            const paths = inUse.filter((file) => file.variant === variant).map(({ path }) => path);
            const isChosen = order.includes(variant);
            const unused = isChosen ? "Chosen, but none of its files is used" : "Not chosen";
            return (
              <tr class={paths.length > 0 ? "won" : undefined}>
                <td class="rank">{isChosen && order.indexOf(variant) + 1}</td>
                <th scope="row">{variant}</th>
                <td>
                  <div class="entry">
                    <span class="what">{paths.length > 0 ? `Gives ${paths.join(", ")}` : unused}</span>
                  </div>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p class="hint">For each file, the earlier root wins, then the earlier variant, then the plain file.</p>
    </>
  );
}
