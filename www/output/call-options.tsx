// The last argument of the app's call: `variants` and `maxTokens`.

import { useState } from "preact/hooks";
import { budgetOf, parseBudget, setBudget } from "../state/budget.js";
import type { State } from "../state/store.js";
import { toggleVariant } from "../state/variants.js";

function VariantPicker({ offered, chosen }: { offered: readonly string[]; chosen: readonly string[] }) {
  const order = chosen.filter((variant) => offered.includes(variant));
  return (
    <div class="variants" role="group" aria-label="Variants">
      <span title="Pick several in the order that you prefer them">Variants</span>
      {offered.map((variant) => (
        <button
          key={variant}
          class="chip"
          aria-pressed={order.includes(variant)}
          onClick={() => toggleVariant(variant)}
        >
          {variant}
          {order.length > 1 && order.includes(variant) && <b>{order.indexOf(variant) + 1}</b>}
        </button>
      ))}
    </div>
  );
}

function BudgetField({ maxTokens }: { maxTokens: number | undefined }) {
  const [typed, setTyped] = useState("");
  // Back and Forward change the budget too.
  const text = parseBudget(typed) === maxTokens ? typed : String(maxTokens ?? "");
  const isInvalid = text.trim() !== "" && maxTokens === undefined;
  return (
    <label class="budget">
      {isInvalid && <span role="status">Not a whole number, so not used</span>}
      Budget
      <input
        inputMode="numeric"
        placeholder="maxTokens"
        aria-label="Budget"
        aria-invalid={isInvalid}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          setBudget(parseBudget(value));
        }}
      />
    </label>
  );
}

export function CallOptionsBar({ state }: { state: State }) {
  const { name, rendering, opened, variants } = state;
  const maxTokens = budgetOf(state);
  // The chosen variants may be why a prompt cannot be inspected, so they stay on offer to be unpicked.
  const offered = [...new Set(rendering?.inspection?.variants ?? (rendering ? variants : []))];
  const hasBudget = opened?.hasCountTokens || maxTokens !== undefined;
  if (offered.length === 0 && !hasBudget) return null;
  return (
    <div class="bar call-options">
      {offered.length > 0 && <VariantPicker offered={offered} chosen={variants} />}
      {hasBudget && <BudgetField key={name} maxTokens={maxTokens} />}
    </div>
  );
}
