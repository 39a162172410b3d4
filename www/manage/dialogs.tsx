// The questions that come before a file is created, renamed or deleted.

import { useState } from "preact/hooks";
import { fileOf, folderOf, fullPathOf, keyOf, labelOf, meaningsOf, plainPathOf } from "../files.js";
import { textOf } from "../state/editing.js";
import { createFile, deleteFiles, draftsLostWith, renameFiles } from "../state/file-operations.js";
import { set, type State } from "../state/store.js";
import { counted, messageOf } from "../wording.js";
import type { OutlinedFile } from "../worker/protocol.js";
import { Dialog } from "../widgets/dialog.js";
import { cleaned, familyOf, movesFor, nameOf, newFile, type NewKind } from "./naming.js";

const onClose = () => set({ dialog: undefined });

function attempt<Result>(job: () => Result): { result?: Result; problem?: string } {
  try {
    return { result: job() };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function NameField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}) {
  return (
    <label>
      {label}
      <input
        type="text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

function Lines({ lines }: { lines: string[] }) {
  return (
    <ul>
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}

function CreateDialog({ state, file }: { state: State; file: OutlinedFile | undefined }) {
  const folder = folderOf(file?.path ?? "");
  const [kind, setKind] = useState<NewKind>("prompt");
  const [name, setName] = useState(folder);
  const [variant, setVariant] = useState("");
  const [typed, setTyped] = kind === "variant" ? [variant, setVariant] : [name, setName];
  const { result: created, problem } = attempt(() => newFile(state, kind, typed, file));
  // An empty variant would send an empty prompt, so it starts as a copy.
  const text = kind === "variant" ? (textOf(state, keyOf(file!)) ?? "") : "";
  const isPrompt = ["prompt", "system"].includes(kind) && !/(^|\/)_[^/]*$/.test(typed);
  const create = created && (() => createFile(created, text, isPrompt ? cleaned(typed) : undefined));
  return (
    <Dialog title="New file" action="Create" onSubmit={create} onClose={onClose}>
      <label>
        Kind
        <select value={kind} onChange={(event) => setKind(event.currentTarget.value as NewKind)}>
          <option value="prompt">Prompt</option>
          <option value="system">System prompt</option>
          <option value="partial">Partial</option>
          {file && <option value="variant">Variant of {file.name ?? plainPathOf(file)}</option>}
        </select>
      </label>
      <NameField label="Name" value={typed} onChange={setTyped} />
      {created ? <Lines lines={[fullPathOf(state.snapshot, created)]} /> : <p class="hint">{problem}</p>}
    </Dialog>
  );
}

function RenameDialog({ state, file }: { state: State; file: OutlinedFile }) {
  const from = nameOf(file);
  const [typed, setTyped] = useState(from);
  const { result: moves = new Map(), problem } = attempt(() => movesFor(state, file, typed));
  const prompt = from === file.prompt ? { from, to: cleaned(typed) } : undefined;
  const rename = moves.size > 0 ? () => renameFiles(moves, prompt) : undefined;
  return (
    <Dialog title={`Rename ${labelOf(file)}`} action="Rename" onSubmit={rename} onClose={onClose}>
      <NameField label={file.variant === undefined ? "Name" : "Variant"} value={typed} onChange={setTyped} />
      <Lines
        lines={[...moves].map(([key, path]) => fullPathOf(state.snapshot, { root: fileOf(key).root, path }))}
      />
      <p class="hint">{problem ?? "The includes that name it are updated."}</p>
    </Dialog>
  );
}

function DeleteDialog({ state, file }: { state: State; file: OutlinedFile }) {
  const [withRelatives, setWithRelatives] = useState(false);
  const relatives = familyOf(state, file).filter(
    ({ root, path }) => root === file.root && path !== file.path,
  );
  const files = withRelatives ? [file, ...relatives] : [file];
  const keys = files.map(keyOf);
  const includers = [...(state.outline?.files ?? [])]
    .filter(
      ([key, { links }]) =>
        !keys.includes(key) && links.flatMap(meaningsOf).some((to) => keys.includes(keyOf(to))),
    )
    .map(([, includer]) => fullPathOf(state.snapshot, includer));
  const users = new Set(keys.flatMap((key) => state.audit?.users.get(key) ?? []));
  return (
    <Dialog
      title={`Delete ${file.path}?`}
      action="Delete"
      onSubmit={() => deleteFiles(files)}
      onClose={onClose}
    >
      <p>
        {includers.length > 0
          ? `It is included by ${counted(includers.length, "file")}:`
          : "No file includes it by name."}
      </p>
      <Lines lines={includers} />
      {users.size > 0 && <p>It is part of {counted(users.size, "prompt")}:</p>}
      <Lines lines={[...users]} />
      {relatives.length > 0 && (
        <label class="choice">
          <input type="checkbox" checked={withRelatives} onChange={() => setWithRelatives(!withRelatives)} />
          Also delete {relatives.map(({ path }) => path).join(", ")}
        </label>
      )}
      {draftsLostWith(state, keys).length > 0 && <p>Its unsaved edits go with it.</p>}
    </Dialog>
  );
}

export function FileDialog({ state }: { state: State }) {
  // The dialog stays about the file that it was opened on, whatever is selected or deleted meanwhile.
  const [file] = useState(state.file && state.outline?.files.get(state.file));
  if (state.dialog === "create") return <CreateDialog state={state} file={file} />;
  if (!file) return null;
  return state.dialog === "rename" ? (
    <RenameDialog state={state} file={file} />
  ) : (
    <DeleteDialog state={state} file={file} />
  );
}
