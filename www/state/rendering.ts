// Keeps the output in step with each keystroke.

import type { Snapshot } from "../../pkg-template/preview/snapshot.js";
import { messageOf } from "../wording.js";
import { Timeout, Renderer } from "../worker/client.js";
import type { Edits, Opened, Rendering } from "../worker/protocol.js";
import { budgetOf } from "./budget.js";
import { currentExample } from "./examples.js";
import { latestOnly } from "./latest-only.js";
import { set, state, whenChanged, type State } from "./store.js";

const renderer = new Renderer();
/** Counts the changes that call for a render. */
let revision = 0;

export function editsOf({ drafts }: State): Edits {
  return new Map([...drafts].map(([file, { text }]) => [file, text]));
}

async function render(snapshot: Snapshot, edits: Edits): Promise<[Rendering, Opened?]> {
  const { name, file, view, variants } = state;
  const { json } = currentExample(state);
  const request = {
    name,
    file,
    options: { variants, maxTokens: budgetOf(state) },
    inputs: json,
    compare: view === "changes",
  };
  try {
    const opened = await renderer.open(snapshot);
    return [await renderer.call("render", edits, { ...request, count: opened.hasCountTokens }), opened];
  } catch (error) {
    const advice =
      error instanceof Timeout ? " Look for an endless loop in a template, a filter or the config." : "";
    return [{ diagnostics: [], failure: { message: messageOf(error) + advice } }];
  }
}

const renderLatest = latestOnly(async () => {
  const { snapshot, name, file } = state;
  const [started, edits] = [revision, editsOf(state)];
  const [result, opened = state.opened] = await render(snapshot, edits);
  if (snapshot.id !== state.snapshot.id) return;
  const rendering = { ...result, name, file, edits };
  const { output } = rendering;
  const earlier = state.lastGood?.name === name ? state.lastGood : undefined;
  set({
    opened,
    rendering,
    lastGood: output ? { ...rendering, output } : earlier,
    busy: revision !== started,
  });
});

export function keepRendering(): void {
  function schedule(): void {
    revision++;
    set({ busy: true });
    void renderLatest();
  }
  whenChanged(
    ["snapshot", "drafts", "inputDrafts", "name", "label", "file", "view", "variants", "budgets"],
    schedule,
  );
  schedule();
}

/**
 * The render whose inferred inputs to show. A half-typed template hides some of its inputs, so then it is the
 * last good one.
 */
export function settledRendering({ rendering, lastGood }: State): Rendering | undefined {
  const isIncomplete = rendering?.failure && (rendering.inspection?.inputs.open ?? true);
  return isIncomplete ? (lastGood ?? rendering) : rendering;
}
