import { useState } from "preact/hooks";
import { baseName, fileOf, keyOf, type FileKey } from "../files.js";
import { FileButtons } from "../manage/buttons.js";
import { Banner } from "../widgets/banner.js";
import { Conflict } from "../widgets/conflict.js";
import { DraftButton } from "../widgets/draft-button.js";
import { Icon } from "../widgets/icons.js";
import { MODIFIER } from "../shortcuts.js";
import { discard, isInConflict, saveFile, textOf } from "../state/editing.js";
import type { Problem } from "../state/problems.js";
import { jumpTo, selectPrompt } from "../state/selection.js";
import type { State } from "../state/store.js";
import { ProblemList } from "../tree/problem-list.js";
import { counted } from "../wording.js";
import { Missing } from "./missing.js";
import { TemplateEditor } from "./template-editor.js";

/** A partial may have a thousand users. */
const MOST_CHIPS = 6;

interface FileProps {
  state: State;
  file: FileKey;
}

function Heading({ state, file }: FileProps) {
  const { root, path } = fileOf(file);
  const isEdited = state.drafts.has(file);
  return (
    <header class="bar">
      <Icon name={state.outline?.files.get(file)?.kind ?? "other"} />
      <h2 class="path" title={path}>
        <span class="folder">{`${state.snapshot.roots[root]?.label}/${path.slice(0, -baseName(path).length)}`}</span>
        <span>{baseName(path)}</span>
      </h2>
      {isEdited && <span class="unsaved" role="img" aria-label="Unsaved" />}
      <span class="spacer" />
      <FileButtons state={state} file={file} />
      {isEdited && <DraftButton onPress={() => discard(file)}>Discard</DraftButton>}
      <DraftButton
        class="primary"
        disabled={!isEdited}
        title={`${MODIFIER}+S`}
        onPress={() => saveFile(file)}
      >
        {state.source.save ? "Save" : "Download"}
      </DraftButton>
    </header>
  );
}

function Users({ users, current }: { users: string[]; current: string | undefined }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? users : users.slice(0, MOST_CHIPS);
  return (
    <div class="relation" role="group" aria-label="Used by">
      <span>Used by {counted(users.length, "prompt")}</span>
      {shown.map((name) => (
        <button class="chip" aria-pressed={name === current} onClick={() => selectPrompt(name)}>
          {name}
        </button>
      ))}
      {users.length > MOST_CHIPS && (
        <button class="chip" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "fewer" : `${users.length - MOST_CHIPS} more`}
        </button>
      )}
    </div>
  );
}

function Relations({ state: { outline, audit, name }, file }: FileProps) {
  const outlined = outline?.files.get(file);
  const included = new Set(outlined?.links.map(({ to }) => keyOf(to)));
  const users = audit?.users.get(file) ?? [];
  const isShared = audit && outlined && (!outlined.prompt || users.length > 1);
  return (
    <footer class="relations">
      {isShared && <Users key={file} users={users} current={name} />}
      {included.size > 0 && (
        <div class="relation" role="group" aria-label="Includes">
          <span>Includes</span>
          {[...included].map((key) => (
            <button class="chip" onClick={() => jumpTo(key)}>
              {outline?.files.get(key)?.name ?? fileOf(key).path}
            </button>
          ))}
        </div>
      )}
    </footer>
  );
}

export function EditorPane({ state, problems }: { state: State; problems: Problem[] }) {
  const { file } = state;
  const text = file && textOf(state, file);
  const own = problems.filter((problem) => problem.file === file);
  return (
    <section class="pane" id="editor" aria-label="Editor">
      {file && text !== undefined ? (
        <>
          <Heading state={state} file={file} />
          {isInConflict(state, file) && (
            <Conflict
              what="file"
              onDisk={state.saved.get(file)}
              onDiscard={() => discard(file)}
              onOverwrite={() => saveFile(file, { overwrite: true })}
            />
          )}
          {state.outline?.files.get(file)?.overridden && (
            <Banner tone="note">
              <p>An earlier root overrides this file, so edits to it change no output.</p>
            </Banner>
          )}
          <TemplateEditor state={state} file={file} text={text} problems={own} />
          <ProblemList problems={own} label="Problems in this file" />
          <Relations state={state} file={file} />
        </>
      ) : (
        <Missing state={state} />
      )}
    </section>
  );
}
