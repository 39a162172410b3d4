// A file that is not a template is read only if a template names it, and an unsaved edit may be the first to.

import type { Unsaved } from "../../pkg-template/project/reader.js";
import { fileOf } from "../files.js";
import { state, whenChanged, type State } from "./store.js";

const PAUSE_MS = 150;
/** Finds what may name a file. It can be rough, since a false match costs only a needless read. */
const INCLUDING = /\{%[-+]?\s*(?:include|import|from|extends)\b[^]*?%\}|\brender\s*\([^)]*\)/g;

export function unsavedFiles({ drafts }: State): Unsaved[] {
  return [...drafts].map(([file, { text }]) => ({ ...fileOf(file), text }));
}

/** The tags and calls that name files, where the saved text lacks them. */
function unsavedIncludes({ drafts, saved }: State): string {
  return [...drafts]
    .flatMap(([file, { text }]) =>
      (text.match(INCLUDING) ?? []).filter((tag) => !saved.get(file)?.includes(tag)),
    )
    .join();
}

export function whenOtherFilesAreNamed(listener: () => void): void {
  let known = "";
  let timer: ReturnType<typeof setTimeout> | undefined;
  function compare(): void {
    const before = known;
    known = unsavedIncludes(state);
    if (known !== before) listener();
  }
  whenChanged(["drafts"], () => {
    clearTimeout(timer);
    timer = setTimeout(compare, PAUSE_MS);
  });
  compare();
}
