// Outlines and checks the whole tree when typing pauses. It has a Worker of its own, so that no keystroke
// waits for it.

import { messageOf } from "../wording.js";
import { Timeout, Renderer } from "../worker/client.js";
import { latestOnly } from "./latest-only.js";
import { editsOf } from "./rendering.js";
import { set, state, whenChanged } from "./store.js";

/** The pauses before the outline, which is quick, and before the audit, which renders every example. */
const SHORT_PAUSE_MS = 350;
const LONG_PAUSE_MS = 1200;

const renderer = new Renderer();
/** The snapshot in which an example timed out. The examples are left out until the saved files change. */
let timedOutOn: object | undefined;
let isTyping = false;

const checkTree: () => Promise<void> = latestOnly(async () => {
  const { snapshot, saved } = state;
  const edits = editsOf(state);
  const withExamples = timedOutOn !== snapshot;
  try {
    await renderer.open(snapshot);
    const outline = await renderer.call("outline", edits);
    if (snapshot.id !== state.snapshot.id) return;
    set({ outline: { ...outline, edits } });
    if (isTyping) return;
    const audit = await renderer.call("audit", edits, outline.names, withExamples);
    if (snapshot.id !== state.snapshot.id) return;
    set({
      audit: { ...audit, edits, saved },
      auditFailure: withExamples ? undefined : "An example never finishes, so none was checked.",
    });
  } catch (error) {
    set({ auditFailure: `The tree could not be checked. ${messageOf(error)}` });
    if (error instanceof Timeout && withExamples) {
      timedOutOn = snapshot;
      void checkTree();
    }
  }
});

export function keepCheckingTree(): void {
  let timers: ReturnType<typeof setTimeout>[] = [];
  function onIdle(): void {
    isTyping = false;
    void checkTree();
  }
  whenChanged(["drafts"], () => {
    isTyping = true;
    timers.forEach(clearTimeout);
    timers = [setTimeout(checkTree, SHORT_PAUSE_MS), setTimeout(onIdle, LONG_PAUSE_MS)];
  });
  whenChanged(["snapshot"], checkTree);
  void checkTree();
}
