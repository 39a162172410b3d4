import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { focusEditor } from "../focus.js";
import { NewFileButton } from "../manage/buttons.js";
import { Icon } from "../widgets/icons.js";
import { MODIFIER } from "../shortcuts.js";
import type { Problem } from "../state/problems.js";
import type { State } from "../state/store.js";
import { counted } from "../wording.js";
import { FileTree } from "./file-tree.js";
import { ProblemList } from "./problem-list.js";
import { UnsavedList } from "./unsaved-list.js";

function Summary({ state: { audit, auditFailure }, problems }: { state: State; problems: Problem[] }) {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const counts = [
    errors > 0 && counted(errors, "error"),
    problems.length > errors && counted(problems.length - errors, "warning"),
  ];
  return (
    <footer class="summary">
      {auditFailure && <p>{auditFailure}</p>}
      {problems.length > 0 ? (
        <details>
          <summary>
            <Icon name={errors > 0 ? "error" : "warning"} />
            {counts.filter(Boolean).join(", ")}
          </summary>
          <ProblemList problems={problems} label="Problems in the tree" ofTree />
        </details>
      ) : (
        !auditFailure && (
          <p>
            {audit && <Icon name="check" />}
            {audit ? "No problems" : "Checking…"}
          </p>
        )
      )}
    </footer>
  );
}

export function FilesPane({ state, problems }: { state: State; problems: Problem[] }) {
  const [query, setQuery] = useState("");
  const pane = useRef<HTMLElement>(null);
  const row = (selector: string) => pane.current!.querySelector<HTMLElement>(selector);

  useLayoutEffect(() => {
    row("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [state.file, state.outline === undefined]);

  function onKeyDown(event: KeyboardEvent): void {
    const first = row("[aria-selected]");
    const action = {
      Enter: () => first?.click(),
      ArrowDown: () => first?.focus(),
      Escape: () => (query ? setQuery("") : focusEditor()),
    }[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    action();
  }

  return (
    <nav class="pane" id="files" aria-label="Files" ref={pane}>
      <div class="bar search">
        <Icon name="search" />
        <input
          type="search"
          id="search"
          aria-label="Search files"
          placeholder="Search"
          autocomplete="off"
          spellcheck={false}
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <kbd>{MODIFIER} K</kbd>
        <NewFileButton state={state} />
      </div>
      <FileTree state={state} problems={problems} query={query.trim()} />
      <UnsavedList state={state} />
      <Summary state={state} problems={problems} />
    </nav>
  );
}
