import type { TargetedKeyboardEvent } from "preact";
import { useMemo, useState } from "preact/hooks";
import { focusEditor } from "../focus.js";
import type { FileKey } from "../files.js";
import { Icon } from "../widgets/icons.js";
import type { Problem } from "../state/problems.js";
import { selectFile } from "../state/selection.js";
import type { State } from "../state/store.js";
import { rowsOf, type Row } from "./rows.js";
import { search } from "./search.js";

const MOST_FOUND = 100;

const KINDS = { prompt: "prompt", system: "system prompt", partial: "partial", other: "included file" };

interface RowProps {
  row: Row;
  isSelected: boolean;
  isTabStop: boolean;
  isOpen: boolean;
  isEdited: boolean;
  severity: Problem["severity"] | undefined;
  onPick(): void;
}

function TreeRow({ row: { file, label, level, match }, severity, isEdited, ...props }: RowProps) {
  const marks = file && [KINDS[file.kind], file.overridden && "overridden", severity, isEdited && "unsaved"];
  const description =
    file && [file.path, ...marks!.filter(Boolean), ...(match ? [`line ${match.line}`] : [])].join(", ");
  return (
    <div
      role="treeitem"
      class={file?.overridden ? "row overridden" : "row"}
      style={{ "--level": level }}
      title={description}
      aria-label={description}
      aria-level={level}
      aria-selected={file && props.isSelected}
      aria-expanded={file ? undefined : props.isOpen}
      tabIndex={props.isTabStop ? 0 : -1}
      onClick={props.onPick}
    >
      <Icon name={file?.kind ?? "chevron"} />
      <span class="name">
        {label}
        {match && <span class="excerpt">{match.excerpt}</span>}
      </span>
      {isEdited && <span class="unsaved" title={file ? undefined : "Holds unsaved edits"} />}
      {severity && <Icon name={severity} />}
      {file?.overridden ? (
        <span class="tag">overridden</span>
      ) : (
        file?.kind === "system" && <span class="tag">system</span>
      )}
    </div>
  );
}

/** The keys of the WAI-ARIA tree pattern. */
function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.children] as HTMLElement[];
  const row = event.target as HTMLElement;
  const at = rows.indexOf(row);
  const parent = () =>
    rows.slice(0, at).findLast(({ ariaLevel }) => Number(ariaLevel) < Number(row.ariaLevel));
  const actions: Record<string, () => void> = {
    ArrowDown: () => rows[at + 1]?.focus(),
    ArrowUp: () => rows[at - 1]?.focus(),
    ArrowRight: () => (row.ariaExpanded === "false" ? row.click() : rows[at + 1]?.focus()),
    ArrowLeft: () => (row.ariaExpanded === "true" ? row.click() : parent()?.focus()),
    Home: () => rows[0]?.focus(),
    End: () => rows.at(-1)?.focus(),
    Enter: () => row.click(),
    " ": () => row.click(),
  };
  if (!actions[event.key]) return;
  event.preventDefault();
  actions[event.key]!();
}

export function FileTree({ state, problems, query }: { state: State; problems: Problem[]; query: string }) {
  const { snapshot, outline, drafts, file: selected } = state;
  const [closed, setClosed] = useState<ReadonlySet<FileKey>>(new Set());
  const isClosed = (folder: FileKey) => closed.has(folder);
  const toggle = (folder: FileKey) => {
    const next = new Set(closed);
    if (!next.delete(folder)) next.add(folder);
    setClosed(next);
  };
  const holdsDraft = (folder: FileKey) =>
    [...drafts.keys()].some((file) => file.startsWith(folder.replace(/^(\d+:)\/$/, "$1")));
  function pick({ key, file, match }: Row): void {
    if (!file) return toggle(key);
    selectFile(key, match);
    if (query) focusEditor();
  }
  const severities = new Map<FileKey, Problem["severity"]>();
  for (const { file, severity } of problems)
    if (severities.get(file) !== "error") severities.set(file, severity);

  // A large tree is the slowest thing to draw, and typing seldom changes it.
  const files = useMemo(
    () =>
      [...(outline?.files ?? [])].map(([key, { kind, overridden }]) => [key, kind, overridden]).join("\0"),
    [outline],
  );
  const marks = [...drafts.keys(), ...severities].join("\0");
  return useMemo(() => {
    const all = query ? search(state, query) : rowsOf(snapshot.roots, outline?.files ?? new Map(), isClosed);
    const rows = query ? all.slice(0, MOST_FOUND) : all;
    const tabStop = rows.find(({ key }) => key === selected) ?? rows[0];
    if (rows.length === 0) return <p class="empty scroller">{outline && query ? "No file matches." : ""}</p>;
    return (
      <>
        <div
          class={query ? "scroller tree found" : "scroller tree"}
          role="tree"
          aria-label="Templates"
          onKeyDown={onKeyDown}
        >
          {rows.map((row) => (
            <TreeRow
              key={row.key}
              row={row}
              isSelected={row.key === selected}
              isTabStop={row === tabStop}
              isOpen={!isClosed(row.key)}
              isEdited={row.file ? drafts.has(row.key) : isClosed(row.key) && holdsDraft(row.key)}
              severity={severities.get(row.key)}
              onPick={() => pick(row)}
            />
          ))}
        </div>
        {all.length > rows.length && <p class="hint more">and {all.length - rows.length} more</p>}
      </>
    );
  }, [snapshot.id, files, marks, selected, query, query && outline, closed]);
}
