// The token budget. Each prompt has its own, so that one set for a long prompt never cuts or fails the next.

import { set, state, type State } from "./store.js";

/** The `maxTokens` that a field or a link gives: a whole number, whose thousands may be set apart. */
export function parseBudget(text: string): number | undefined {
  const isWhole = /^(\d{1,15}|\d{1,3}([,_ ]\d{3}){1,4})$/.test(text.trim());
  return isWhole ? Number(text.replace(/\D/g, "")) : undefined;
}

export function budgetOf({ budgets, name }: State): number | undefined {
  return budgets.get(name);
}

/** Sets the budget of the selected prompt. */
export function setBudget(maxTokens: number | undefined): void {
  set({ budgets: new Map(state.budgets).set(state.name, maxTokens) });
}
