// Looks over the whole tree when typing pauses. It has a Worker of its own, so that no keystroke waits for it.

import { messageOf } from "../wording.js";
import { Hang, Renderer } from "../worker/client.js";
import { latestOnly } from "./latest-only.js";
import { editsOf } from "./rendering.js";
import { set, state, whenChanged } from "./store.js";

const PAUSE_MS = 350;

const surveyor = new Renderer();
/** Once an example has hung, the examples are left out until the saved files change. */
let hungOn: object | undefined;

const survey: () => Promise<void> = latestOnly(async () => {
  const { snapshot } = state;
  const edits = editsOf(state);
  const withExamples = hungOn !== snapshot;
  try {
    await surveyor.open(snapshot);
    const outline = await surveyor.call("outline", edits);
    if (snapshot.id !== state.snapshot.id) return;
    set({ outline: { ...outline, edits } });
    const audit = await surveyor.call("audit", edits, outline.names, withExamples);
    if (snapshot.id !== state.snapshot.id) return;
    set({
      audit,
      auditFailure: withExamples ? undefined : "An example never finishes, so none was checked.",
    });
  } catch (error) {
    set({ auditFailure: `The tree could not be checked. ${messageOf(error)}` });
    if (error instanceof Hang && withExamples) {
      hungOn = snapshot;
      void survey();
    }
  }
});

export function keepSurveying(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  whenChanged(["drafts"], () => {
    clearTimeout(timer);
    timer = setTimeout(survey, PAUSE_MS);
  });
  whenChanged(["snapshot"], survey);
  void survey();
}
