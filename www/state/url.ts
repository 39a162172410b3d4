// The selection is in the URL's fragment, which works under any path and is sent to no server.

import type { FileKey } from "../files.js";
import { PROVIDERS, type Provider } from "../providers.js";
import { budgetOf, parseBudget, setBudget } from "./budget.js";
import { currentExample } from "./examples.js";
import { VIEWS, set, state, whenChanged } from "./store.js";

function readUrl(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  set({
    name: fields.get("prompt") ?? undefined,
    file: (fields.get("file") ?? undefined) as FileKey | undefined,
    label: fields.get("example") ?? undefined,
    view: VIEWS.find((view) => view === fields.get("view")) ?? "messages",
    provider: (Object.keys(PROVIDERS) as Provider[]).find((provider) => provider === fields.get("provider")),
    variants: [...new Set(fields.getAll("variant"))],
  });
  setBudget(parseBudget(fields.get("budget") ?? ""));
}

function writeUrl(): void {
  const { name, file, view, provider } = state;
  // The first example is named too, so that the link shows the same after another is put before it.
  const example = state.label ?? currentExample(state).label;
  const fields = { prompt: name, file, example, view: view === "messages" ? undefined : view, provider };
  const given = Object.entries(fields).filter((field): field is [string, string] => field[1] !== undefined);
  for (const variant of state.variants) given.push(["variant", variant]);
  const budget = budgetOf(state);
  if (budget !== undefined) given.push(["budget", String(budget)]);
  const hash = `#${new URLSearchParams(given)}`.replace(/%2F|%3A/g, decodeURIComponent);
  // Back returns to the file before, as it does after a jump in an editor.
  const before = new URLSearchParams(location.hash.slice(1)).get("file");
  history[before !== null && before !== file ? "pushState" : "replaceState"](null, "", hash);
  document.title = [name, state.snapshot.name, "promptree"].filter(Boolean).join(" · ");
}

export function keepSelectionInUrl(): void {
  whenChanged(["name", "file", "label", "view", "provider", "snapshot", "variants", "budgets"], writeUrl);
  addEventListener("popstate", readUrl);
  readUrl();
}
