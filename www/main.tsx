import { render } from "preact";
import { App, Unavailable } from "./shell/app.js";
import { listenForShortcuts } from "./shortcuts.js";
import { applyStoredTheme } from "./shell/theme.js";
import { openSite } from "./sources/site.js";
import { guardDrafts } from "./state/drafts.js";
import { followRenamedExamples } from "./state/examples.js";
import { openProject, refresh } from "./state/project.js";
import { keepRendering } from "./state/rendering.js";
import { keepSelectionValid } from "./state/selection.js";
import { state, whenChanged } from "./state/store.js";
import { keepCheckingTree } from "./state/tree-check.js";
import { whenOtherFilesAreNamed } from "./state/unsaved.js";
import { keepSelectionInUrl } from "./state/url.js";
import { messageOf } from "./wording.js";

const root = document.querySelector("#root")!;

function keepDrawing(): void {
  let isDue = false;
  function draw(): void {
    isDue = false;
    render(<App state={state} />, root);
  }
  whenChanged("any", () => {
    if (!isDue) queueMicrotask(draw);
    isDue = true;
  });
  draw();
}

async function start(): Promise<void> {
  applyStoredTheme();
  const { source, snapshot } = await openSite();
  openProject(source, snapshot);
  keepSelectionInUrl();
  keepSelectionValid();
  keepRendering();
  keepCheckingTree();
  whenOtherFilesAreNamed(refresh);
  keepDrawing();
  guardDrafts();
  followRenamedExamples();
  listenForShortcuts();
}

start().catch((error) => render(<Unavailable reason={messageOf(error)} />, root));
