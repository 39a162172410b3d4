import { store, stored } from "../state/storage.js";

const { dataset } = document.documentElement;

export function applyStoredTheme(): void {
  dataset.theme = stored("theme") ?? "";
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = next === system ? "" : next;
  store("theme", dataset.theme || undefined);
}
