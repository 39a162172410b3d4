import { baseName, fileOf, folderOf, fullPathOf, type FileKey } from "../files.js";
import { FileButtons } from "../manage/buttons.js";
import { Banner } from "../widgets/banner.js";
import { Conflict } from "../widgets/conflict.js";
import { DraftButton } from "../widgets/draft-button.js";
import { Icon } from "../widgets/icons.js";
import { MODIFIER } from "../shortcuts.js";
import { discard, isInConflict, saveFile, textOf } from "../state/editing.js";
import type { Problem } from "../state/problems.js";
import type { State } from "../state/store.js";
import { ProblemList } from "../tree/problem-list.js";
import { Missing } from "./missing.js";
import { Relations } from "./relations.js";
import { TemplateEditor } from "./template-editor.js";

function Heading({ state, file }: { state: State; file: FileKey }) {
  const { path } = fileOf(file);
  const isEdited = state.drafts.has(file);
  return (
    <header class="bar">
      <Icon name={state.outline?.files.get(file)?.kind ?? "other"} />
      <h2 class="path" title={path}>
        <span class="folder">{folderOf(fullPathOf(state.snapshot, fileOf(file)))}</span>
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
